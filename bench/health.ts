import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { generateTranscript } from "./health/generate";
import { CLI, FLOOR, medianSeconds, type Run, runNode } from "./process";
import type { Result } from "./result";

const TRANSCRIPT_BYTES = 100_000_000;
const ROUNDS = 5;
const MAX_RATIO = 2;
const MAX_MEGABYTES = 250;

function measure(harness: "claude-code" | "codex", folder: string): Result[] {
  const path = join(folder, "transcript.jsonl");
  const records = generateTranscript(path, harness, TRANSCRIPT_BYTES);
  const floors: Run[] = [];
  const healths: Run[] = [];
  // In turns, so that other load on the machine falls on both alike.
  for (let round = 0; round < ROUNDS; round++) {
    floors.push(runNode([FLOOR, path], folder));
    healths.push(runNode([CLI, "health", path, "--json"], folder));
  }
  if (!(JSON.parse(healths[0]?.output ?? "").stats.toolCalls > records / 10)) {
    throw new Error(`The ${harness} transcript was not understood, so its time means nothing.`);
  }
  const [floor, health] = [medianSeconds(floors), medianSeconds(healths)];
  const megabytes = Math.max(...healths.map((each) => each.megabytes));
  const name = `health, 100 MB of ${harness} in ${records.toLocaleString("en-US")} records`;
  return [
    {
      name: `${name}: time`,
      measured: `${(health / floor).toFixed(2)}x the floor (${health.toFixed(2)} s against ${floor.toFixed(2)} s)`,
      target: `at most ${MAX_RATIO}x`,
      met: health / floor <= MAX_RATIO,
    },
    {
      name: `${name}: memory`,
      measured: `${megabytes.toFixed(0)} MB`,
      target: `under ${MAX_MEGABYTES} MB`,
      met: megabytes < MAX_MEGABYTES,
    },
  ];
}

export async function benchHealth(): Promise<Result[]> {
  const folder = mkdtempSync(join(tmpdir(), "watchbill-bench-"));
  try {
    return [...measure("claude-code", folder), ...measure("codex", folder)];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
