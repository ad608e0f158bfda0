import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { listSources, watchFolder } from "@/lib/collector/folders";
import { importPaths } from "@/lib/collector/import";
import { runCollector } from "@/lib/collector/run";
import { examineFile } from "@/lib/health/examine-file";
import { fixture } from "../../support/formats";
import { FORMATS, put } from "../../support/other-formats";
import { allItems, archivedText, eventually, turnsOf } from "../../support/record";
import { openTestStore, scratchFolder } from "../../support/store";

// Faults that users of similar tools have reported, each over the formats that it can befall.
// Those of Claude Code and Codex are in archive.test.ts, and in tests/unit/harnesses and tests/unit/transcripts.

const KEY = `ghp_${"a1B2".repeat(9)}`;

describe.each(FORMATS)("$name", (format) => {
  async function setUp() {
    const { system, store, runtime } = await openTestStore();
    const write = (...prompts: string[]) => format.write(runtime.env.HOME!, prompts);
    const read = async (path: string) => (await importPaths(system, [path])).imported[0]!;
    const prompts = async () => (await turnsOf(system)).map(({ prompt }) => prompt);
    return { system, store, write, read, prompts };
  }

  it("resume or replay duplicates history; archive grows without bound; history gone after 30 days", async () => {
    const { system, store, write, read, prompts } = await setUp();
    await read(write("one"));
    const path = write("one", "two", "two");
    const { session, stats } = await read(path);
    const renamed = join(scratchFolder(), "2026-12-25-o1.jsonl.reset.2026-12-25T06-00-00.000Z");
    copyFileSync(path, renamed);
    if (format.harness !== "pi") expect(await read(renamed)).toMatchObject({ session, added: 0 });
    expect(await read(path)).toMatchObject({ added: 0, stats });
    expect(stats).toEqual((await examineFile(path)).stats);
    await read(write("one"));
    rmSync(path);

    expect(await prompts()).toEqual(["one", "two", "two"]);
    expect(await store.read.session.count()).toBe(1);
    expect((await archivedText(system, session)).match(/Done\./g)).toHaveLength(3);
    expect((await allItems(system, session)).filter(({ kind }) => kind === "reply")).toHaveLength(3);
  });

  it("secrets in the archive; a lone surrogate or NUL breaks storage; failure rate stuck at zero", async () => {
    const { system, write, read } = await setUp();
    const { session, stats } = await read(write(`use ${KEY} now`, "odd \0 and \ud800"));
    const shown = JSON.stringify([
      await allItems(system, session),
      (await turnsOf(system)).map(({ prompt }) => prompt),
    ]);
    expect(shown + (await archivedText(system, session))).not.toContain(KEY);
    expect(shown).toMatch(/use \[REDACTED\] now.*odd/);
    expect(shown).not.toMatch(/\\u(?:0000|d800)/);
    const known = { toolCalls: 2, toolFailures: 2, lastContextTokens: 1001 };
    const unknown = { toolCalls: null, toolFailures: null, lastContextTokens: null };
    expect(stats).toMatchObject(format.harness === "nanoclaw" ? unknown : known);
  });

  it("half-written line lost; format changes and the list goes empty", async () => {
    const { system, write, prompts } = await setUp();
    const path = write("one");
    put(join(path, "../credentials.json"), "{}");
    const strange = put(join(path, "../new.jsonl"), '{"format":2}\n');
    onTestFinished((await runCollector(system)).stop);
    const { folders } = await listSources(system, {});
    await watchFolder(system, { id: folders[0]!.id });
    await eventually(async () => expect(await prompts()).toEqual(["one"]));

    if (format.text && format.harness !== "nanoclaw") {
      const grown = format.text(["one", "two", "three"]);
      put(path, grown.slice(0, grown.indexOf("three") + 2));
      await eventually(async () => expect(await prompts()).toEqual(["one", "two"]));
    }
    write("one", "two", "three");
    await eventually(async () => expect(await prompts()).toEqual(["one", "two", "three"]));
    const skipped = async () => (await listSources(system, {})).skipped.map((file) => file.path);
    await eventually(async () => expect(await skipped()).toContain(strange));
    expect(await skipped()).not.toContain(path);
  });
});

it("old Codex sessions vanish", async () => {
  const { system, store } = await openTestStore();
  const folder = scratchFolder();
  const copy = (name: string) => put(join(folder, name), readFileSync(fixture(`codex/${name}`)));
  const plain = copy("headless.jsonl");
  const [first] = (await importPaths(system, [folder])).imported;
  copy("headless.jsonl.zst");
  const both = (await importPaths(system, [folder])).imported;
  rmSync(plain);
  const same = { session: first!.session, stats: first!.stats, added: 0 };
  expect([...both, ...(await importPaths(system, [folder])).imported]).toMatchObject([same, same, same]);
  expect(await store.read.session.count()).toBe(1);
});
