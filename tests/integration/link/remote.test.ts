import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listSources, setWatched, unwatchFolder, watchFolder } from "@/lib/collector/folders";
import type { Context } from "@/lib/core/context";
import { openSpool } from "@/lib/hooks/client/spool";
import { sendMessage } from "@/lib/mail/send";
import { excludeFolder } from "@/lib/privacy/exclusions";
import { saveRules } from "@/lib/privacy/rules/store";
import { updateSeat } from "@/lib/seats/update";
import { scratchRepository } from "../../support/git";
import { openclawEntries, openclawStore } from "../../support/other-formats";
import { archivedText, eventually, importLines, sessionRow, turnsOf } from "../../support/record";
import { openTestStore, scratchFolder } from "../../support/store";
import { appendTo, claudeSession, codexSession } from "../../support/transcripts";
import { openFar } from "./far";

const thorough = test.skipIf(process.env.WATCHBILL_TEST_QUICK);
const until = (check: () => unknown) => eventually(async () => check());
const seePrompts = (ctx: Context, expected: string[]) =>
  eventually(async () => expect((await turnsOf(ctx)).map(({ prompt }) => prompt).sort()).toEqual(expected));
const filesIn = (folder: string) => readdirSync(folder).map((name) => join(folder, name));

test("an admin switches the folders that a machine offers, and can make it read no other", async () => {
  const opened = await openTestStore();
  const { system } = opened;
  const far = await openFar(opened);
  const [claude, codex] = [claudeSession(), codexSession()];
  const path = appendTo(join(far.claude, claude.relativePath), claude.prompt("a"));
  const junk = appendTo(join(far.claude, "projects", "junk.jsonl"), "Buy milk\n");
  const other = appendTo(join(far.userHome, ".codex", codex.relativePath), codex.start(), codex.prompt("b"));
  const unoffered = scratchFolder();
  appendTo(join(unoffered, "private.jsonl"), claudeSession().prompt("private"));
  await setWatched({ ...system, host: "far" }, unoffered, true);
  const collector = await far.collect();
  await expect(far.collect()).rejects.toThrow("in use by another `watchbill collect`");

  await seePrompts(system, ["a"]);
  await until(async () =>
    expect((await listSources(system, {})).skipped).toMatchObject([{ host: "far", path: junk }]),
  );
  const { folders } = await listSources(system, {});
  expect(folders).toMatchObject([
    { host: "far", label: "Claude Code", watched: true, transcripts: 1 },
    { host: "far", label: "Codex", watched: false },
  ]);
  await unwatchFolder(system, { id: folders[0]!.id });
  await watchFolder(system, { id: folders[1]!.id });
  await seePrompts(system, ["a", "b"]);

  await collector.stop();
  appendTo(path, claude.prompt("unwatched"));
  appendTo(other, codex.prompt("c"));
  await far.collect({ watch: [] });
  await seePrompts(system, ["a", "b", "c"]);
});

test("the team's patterns and exclusions hold through a restart without the server, in the spool and on the wire", async () => {
  const opened = await openTestStore();
  const { system, store } = opened;
  await store.write((tx) => saveRules(tx, system, { patterns: ["ACME-\\d+"], strings: [] }));
  await excludeFolder(system, { folder: "~/clients" });
  const far = await openFar(opened);
  await (await far.collect()).stop();
  far.cutOff();
  const collector = await far.collect({ watch: [] });

  const [hidden, agent] = [claudeSession({ cwd: join(far.userHome, "clients", "x") }), claudeSession()];
  appendTo(join(far.claude, "projects", "p", "hidden.jsonl"), hidden.prompt("confidential"));
  const path = appendTo(join(far.claude, "projects", "p", "open.jsonl"), agent.prompt("Use ACME-4711"));
  await until(() => expect(collector.standing()).toMatchObject({ backlog: 0, spooled: { batches: 1 } }));
  expect(collector.standing()).toMatchObject({
    oldestUnsentAt: expect.any(Number),
    errors: [expect.stringContaining("502")],
  });
  const [spooled] = filesIn(join(far.home, "collector", "batches"));
  expect(readFileSync(spooled!, "utf8")).toMatch(/Use (?!ACME-4711)/);
  expect(statSync(spooled!).mode & 0o777).toBe(0o600);

  rmSync(path);
  far.meddleWith(null);
  await until(async () =>
    expect(await store.read.source.findMany()).toMatchObject([{ path, missingAt: system.now() }]),
  );
  expect(collector.standing()).toEqual({
    backlog: 0,
    spooled: { batches: 0, bytes: 0 },
    oldestUnsentAt: null,
    errors: [],
  });
  expect(JSON.stringify(far.sent)).not.toMatch(/ACME-4711|confidential/);
});

thorough(
  "a refused batch holds up no other, Retry-After is honoured, and a full spool only falls behind",
  async () => {
    const opened = await openTestStore();
    const { system } = opened;
    const far = await openFar(opened);
    const collector = await far.collect({ maxSpoolBytes: 20_000 });
    const agents = [claudeSession(), claudeSession(), claudeSession()];
    const write = (index: number, text: string) =>
      appendTo(join(far.claude, "projects", "p", `${index}.jsonl`), agents[index]!.prompt(text));

    const probes: number[] = [];
    far.meddleWith(async (_path, body) => {
      if (body.includes('"after":null')) probes.push(performance.now());
      return new Response("", { status: 429, headers: { "retry-after": probes.length === 1 ? "2" : "0" } });
    });
    await until(() => expect(probes.length).toBeGreaterThan(1));
    expect(probes[1]! - probes[0]!).toBeGreaterThan(2000);

    write(0, "poison");
    await until(() => expect(collector.standing().spooled.batches).toBe(1));
    appendTo(write(1, "filler"), agents[1]!.reply("word ".repeat(5000), 100));
    await until(() => expect(collector.standing().errors.join()).toContain("The spool is full"));
    const { spooled } = collector.standing();
    write(2, "late");
    await until(() => expect(collector.standing()).toMatchObject({ backlog: 1, spooled }));

    far.meddleWith((_path, body) =>
      body.includes("poison") ? Promise.resolve(new Response("Too large", { status: 413 })) : undefined,
    );
    await seePrompts(system, ["filler", "late"]);
    await until(() =>
      expect(collector.standing().errors).toEqual([expect.stringContaining("0.jsonl waits in the spool")]),
    );
    far.meddleWith(null);
    await seePrompts(system, ["filler", "late", "poison"]);
  },
);

thorough(
  "a database of sessions that is rewritten and deleted during an outage arrives whole, and so do the hooks' reports",
  async () => {
    const opened = await openTestStore();
    const { system } = opened;
    const far = await openFar(opened);
    const folder = scratchFolder();
    const path = join(folder, "openclaw-agent.sqlite");
    const gateway = openclawStore(path);
    gateway.write(openclawEntries(["one"]));
    const collector = await far.collect({ watch: [folder] });
    await seePrompts(system, ["one"]);

    far.cutOff();
    const spooled = () =>
      filesIn(join(far.home, "collector", "batches"))
        .map((file) => readFileSync(file, "utf8"))
        .join();
    for (const prompts of [
      ["one", "two"],
      ["one", "two", "three"],
    ]) {
      gateway.write(openclawEntries(prompts));
      await until(() => expect(spooled()).toContain(prompts.at(-1)));
    }
    gateway.db.close();
    rmSync(path);
    const report = { harness: "openclaw", sessionId: "o1", moment: "end" };
    openSpool(far.env, "machine").add({ call: { report } } as never);

    far.meddleWith(null);
    await seePrompts(system, ["one", "three", "two"]);
    await until(async () => expect(await opened.store.read.sessionHook.count()).toBe(1));
    await until(() =>
      expect([collector.standing().spooled.batches, readdirSync(join(far.home, "spool"))]).toEqual([0, []]),
    );
  },
);

test("checkouts, load maps, work files and conversations are all kept on the other machine", async () => {
  const opened = await openTestStore();
  const { system, store, runtime, asRole } = opened;
  const far = await openFar(opened);
  const cwd = scratchRepository();
  const agent = codexSession({ cwd, now: runtime.now });
  const first = agent.start() + agent.prompt("FIRST") + agent.reply("Done.", 100);
  const path = appendTo(join(far.userHome, ".codex", agent.relativePath), first);
  await far.collect({ watch: [join(far.userHome, ".codex")] });
  await until(async () => {
    expect(await store.read.checkout.findMany()).toMatchObject([
      { host: "far", dir: cwd, report: { direction: [{ path: "AGENTS.md" }] } },
    ]);
    expect(await store.read.loadReport.findMany()).toMatchObject([
      { host: "far", dir: cwd, cost: [{ path: "AGENTS.md" }] },
    ]);
  });
  expect(await archivedText(system, agent.sessionId)).toBe(first);

  const { seat } = await sessionRow(system, agent.sessionId);
  await sendMessage(asRole("admin"), {
    to: `@${seat.name}`,
    subject: "Work",
    body: "Port the lexer.",
    task: {},
  });
  const file = (await store.read.workFile.findFirstOrThrow()).path!;
  expect(file).toContain(join(far.home, "work"));
  await until(() => expect(readFileSync(file, "utf8")).toContain("Port the lexer."));

  // The first word that its file is written gets no further than the proxy.
  let lost = 0;
  far.meddleWith((route) =>
    route.endsWith("conversation-done") && lost++ === 0
      ? Promise.resolve(new Response("", { status: 502 }))
      : undefined,
  );
  await updateSeat(asRole("admin"), { name: seat.name, conversations: true });
  appendTo(path, agent.compaction(150_000), agent.prompt("SECOND"));
  await until(async () =>
    expect(await store.read.conversation.findMany()).toMatchObject([{ compactions: 1, paths: [""] }]),
  );
  const texts = filesIn(join(far.home, "seats", seat.name, "conversations")).map((one) =>
    readFileSync(one, "utf8"),
  );
  expect(texts).toEqual([expect.stringContaining("FIRST")]);
  expect(existsSync(join(runtime.home, "seats"))).toBe(false);
});

thorough(
  "a server that comes back knowing less gets what it lacks from the files, before what was spooled",
  async () => {
    const [before, after] = [await openTestStore(), await openTestStore()];
    const far = await openFar(before);
    const [busy, quiet] = [claudeSession(), claudeSession()];
    const path = appendTo(join(far.claude, busy.relativePath), busy.prompt("a"));
    appendTo(join(far.claude, quiet.relativePath), quiet.prompt("q"));
    const collector = await far.collect();
    await seePrompts(before.system, ["a", "q"]);
    await until(() => expect(collector.standing().oldestUnsentAt).toBeNull());

    far.cutOff();
    appendTo(path, busy.prompt("b"));
    await until(() => expect(collector.standing().spooled.batches).toBe(1));
    await setWatched({ ...after.system, host: "far" }, far.claude, true);
    await far.replaceServer(after);
    await seePrompts(after.system, ["a", "b", "q"]);
    expect(await archivedText(after.system, busy.sessionId)).toBe(readFileSync(path, "utf8"));
  },
);

thorough(
  "many files' batches share requests, and one that is not this machine's spoils no other",
  async () => {
    const opened = await openTestStore();
    const { system } = opened;
    const far = await openFar(opened);
    const agents = Array.from({ length: 12 }, () => claudeSession());
    const write = (index: number, text: string) =>
      appendTo(join(far.claude, "projects", "p", `${index}.jsonl`), agents[index]!.prompt(text));
    await importLines(system, agents[0]!.prompt("the server's own"));
    for (const index of agents.keys()) write(index, "first");
    await far.collect();
    const others = (text: string) => Array(11).fill(text);
    await seePrompts(system, [...others("first"), "the server's own"]);

    far.sent.length = 0;
    for (const index of agents.keys()) write(index, "second");
    await seePrompts(system, [...others("first"), ...others("second"), "the server's own"]);
    expect(far.sent.map(({ path }) => path)).toContain("/collector/batches");
    await until(async () =>
      expect((await listSources(system, {})).skipped).toMatchObject([
        { reason: expect.stringContaining("another machine") },
      ]),
    );
  },
);
