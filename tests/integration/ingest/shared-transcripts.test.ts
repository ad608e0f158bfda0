import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { importPaths } from "@/lib/collector/import";
import { examineFile } from "@/lib/health/examine-file";
import { getTranscript } from "@/lib/transcripts/page";
import { allItems } from "../../support/record";
import { openTestStore } from "../../support/store";

const shared = process.env.WATCHBILL_TEST_SHARED;
const FIGURES = ["humanTurns", "toolCalls", "toolFailures", "compactions", "lastContextTokens"];

type Figures = Record<string, unknown>;

function figuresOf(entry: Figures) {
  const named = Object.entries(entry).map(([key, value]) => [
    key.replace(/_(.)/g, (_, c) => c.toUpperCase()),
    value,
  ]);
  return Object.fromEntries(named.filter(([key]) => FIGURES.includes(key as string)));
}

function expectations(root: string) {
  const read = (folder: string) => JSON.parse(readFileSync(join(root, folder, "expected.json"), "utf8"));
  const published = Object.entries<Figures>(read("public")).map(([file, entry]) => ({
    path: join(root, "public", file),
    stats: figuresOf(entry),
  }));
  const captured = ["claude-code", "codex", "gemini-cli", "openclaw"]
    .map((name) => `captured/${name}`)
    .flatMap((folder) =>
      Object.values<Figures>(read(folder).transcripts).map((entry) => ({
        path: join(root, folder, entry.file as string),
        stats: figuresOf(entry),
      })),
    );
  return [...published, ...captured];
}

describe.skipIf(!shared)("the shared transcripts", () => {
  it("import with the expected figures, and read back whole", async () => {
    const { system } = await openTestStore();
    const root = join(shared!, "transcripts");
    const { imported, skipped } = await importPaths(system, [root]);
    for (const { path, stats } of expectations(root))
      expect((await examineFile(path)).stats, path).toMatchObject(stats);
    // Gemini CLI leaves a file with nothing but a hook's text at a resume.
    const strays = skipped.filter(({ reason }) => reason.includes("bookkeeping")).map(({ path }) => path);
    expect(strays).toHaveLength(1);
    const expected = expectations(root).filter(({ path }) => !strays.includes(path));

    expect(imported).toHaveLength(expected.length);
    for (const { path, stats } of expected) {
      const file = imported.find((one) => one.path === path);
      expect(file, path).toMatchObject({ stats, problems: { torn: 0, unknown: 0 } });
      const { total } = await getTranscript(system, { id: file!.session, limit: 1 });
      expect(await allItems(system, file!.session), path).toHaveLength(total);
    }
  });
});
