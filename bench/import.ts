import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generateCorpus } from "./corpus";
import { ccusageOn } from "./import/ccusage";
import { benchDuringImport } from "./import/during";
import { CLI, FLOOR, medianSeconds, type Run, runNode } from "./process";
import type { Result } from "./result";
import { benchSearch } from "./search";

const MAX_RATIO = 8;
const MAX_MEGABYTES = 500;
const MAX_DISK_SHARE = 0.6;

function bytesIn(folder: string): number {
  const names = readdirSync(folder).filter((name) => name.startsWith("watchbill.db"));
  return names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}

async function measure(home: string, megabytes: number, rounds: number): Promise<Result[]> {
  const { files, bytes, records } = generateCorpus(home, megabytes * 1e6);
  const homes = [".claude", ".codex"].map((name) => join(home, name));
  const store = join(home, ".watchbill");
  const floors: Run[] = [];
  const imports: Run[] = [];
  // In turns, so that other load on the machine falls on both alike.
  for (let round = 0; round < rounds; round++) {
    rmSync(store, { recursive: true, force: true });
    floors.push(runNode([FLOOR, ...files], home));
    imports.push(runNode([CLI, "import", ...homes, "--json"], home));
  }
  const imported: { added: number }[] = JSON.parse(imports[0]?.output ?? "").imported;
  if (imported.reduce((sum, { added }) => sum + added, 0) !== records) {
    throw new Error("Not every record was archived, so the time means nothing.");
  }
  const [floor, seconds] = [medianSeconds(floors), medianSeconds(imports)];
  const peak = Math.max(...imports.map((each) => each.megabytes));
  const share = bytesIn(store) / bytes;
  const name = `import, ${megabytes.toLocaleString("en-US")} MB in ${files.length.toLocaleString("en-US")} files`;
  const peer = ccusageOn(home);
  return [
    {
      name: `${name}: time`,
      measured: `${(seconds / floor).toFixed(1)}x the floor (${seconds.toFixed(1)} s against ${floor.toFixed(2)} s); ${peer.name}, which only sums tokens, ${(peer.seconds / floor).toFixed(1)}x`,
      target: `at most ${MAX_RATIO}x`,
      met: seconds / floor <= MAX_RATIO,
    },
    {
      name: `${name}: memory`,
      measured: `${peak.toFixed(0)} MB`,
      target: `under ${MAX_MEGABYTES} MB`,
      met: peak < MAX_MEGABYTES,
    },
    {
      name: `${name}: disk`,
      measured: `${(share * 100).toFixed(0)}% of the source`,
      target: `at most ${MAX_DISK_SHARE * 100}%`,
      met: share <= MAX_DISK_SHARE,
    },
    await benchSearch(home, megabytes),
    ...(rounds > 1 ? await benchDuringImport(home, homes) : []),
  ];
}

async function benchAt(megabytes: number, rounds: number): Promise<Result[]> {
  const home = mkdtempSync(join(tmpdir(), "watchbill-bench-"));
  try {
    return await measure(home, megabytes, rounds);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** `--large` adds ten times the corpus, which takes some minutes and 4 GB of disk. */
export async function benchImport(): Promise<Result[]> {
  return [...(await benchAt(200, 3)), ...(process.argv.includes("--large") ? await benchAt(2000, 1) : [])];
}
