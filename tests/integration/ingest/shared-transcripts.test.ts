import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { importPaths } from "@/lib/collector/import";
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
  const published = Object.entries<Figures>(read("public"))
    .filter(([, { harness }]) => harness === "claude-code" || harness === "codex")
    .map(([file, entry]) => ({ path: join(root, "public", file), stats: figuresOf(entry) }));
  const captured = ["captured/claude-code", "captured/codex"].flatMap((folder) =>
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
    const { imported } = await importPaths(system, [root]);
    const expected = expectations(root);

    expect(imported).toHaveLength(expected.length);
    for (const { path, stats } of expected) {
      const file = imported.find((one) => one.path === path);
      expect(file, path).toMatchObject({ stats, problems: { torn: 0, unknown: 0 } });
      const { total } = await getTranscript(system, { id: file!.session, limit: 1 });
      expect(await allItems(system, file!.session), path).toHaveLength(total);
    }
  });
});
