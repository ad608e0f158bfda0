import { copyFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { importPaths } from "@/lib/collector/import";
import type { Batch } from "@/lib/ingest/batch";
import { ingestBatch } from "@/lib/ingest/ingest";
import {
  allItems,
  archivedText,
  derivedFrom,
  importLines,
  sessionRow,
  ticking,
  turnsOf,
} from "../../support/record";
import { openTestStore, scratchFolder } from "../../support/store";
import { appendTo, claudeSession, codexSession, type TranscriptBuilder } from "../../support/transcripts";

const turn = (agent: TranscriptBuilder, prompt: string) =>
  agent.prompt(prompt) + agent.reply(`Did ${prompt}`, 30_000);
const prompts = async (...args: Parameters<typeof turnsOf>) =>
  (await turnsOf(...args)).map(({ prompt }) => prompt);

const STEPS: ((agent: TranscriptBuilder, n: number) => string)[] = [
  (agent, n) => agent.prompt(`Fix acme/widgets#${n + 10}: the café's 検索 index 🙂`),
  (agent, n) => agent.reply(`Reply ${n}`, 20_000 + n * 4000),
  (agent, n) => agent.command(`npm test ${n}`, { failed: true, tokens: 20_000 + n * 4000 }),
  (agent, n) => agent.command(`cat log${n}`, { output: "long output ".repeat(9000) }),
  (agent, n) => agent.edit(`/home/dev/project/file${n}.ts`),
  (agent) => agent.compaction(150_000),
  () => '{"type":"user","mess\n',
  () => '{"type":"from-the-future"}\n',
];

describe("the archive", () => {
  it("is the same whether a file is read whole or in slices cut anywhere", async () => {
    const [whole, sliced] = [await openTestStore(), await openTestStore()];
    const folder = scratchFolder();
    const steps = fc.array(fc.nat(STEPS.length - 1), { minLength: 10, maxLength: 40 });
    const cuts = fc.array(fc.nat(999), { minLength: 3, maxLength: 8 });
    let run = 0;
    const property = fc.asyncProperty(fc.boolean(), steps, cuts, async (codex, script, shares) => {
      const agent = (codex ? codexSession : claudeSession)({ cwd: `/home/dev/p${run++}`, now: ticking() });
      const lines = [
        agent.start(),
        agent.prompt("Begin"),
        ...script.map((step, n) => STEPS[step]!(agent, n)),
      ];
      const bytes = Buffer.from(lines.join(""));
      const path = join(folder, `${run}.jsonl`);
      for (const share of [...shares.sort((a, b) => a - b), 1000]) {
        writeFileSync(path, bytes.subarray(0, (bytes.length * share) / 1000));
        await importPaths(sliced.system, [path]);
      }
      const { imported } = await importPaths(whole.system, [path]);

      const id = agent.sessionId;
      expect(await archivedText(sliced.system, id)).toBe(await archivedText(whole.system, id));
      expect(await derivedFrom(sliced.system, id)).toEqual(await derivedFrom(whole.system, id));
      expect((await importPaths(sliced.system, [path])).imported).toEqual([{ ...imported[0], added: 0 }]);
    });
    await fc.assert(property, { seed: 4747, numRuns: 8, endOnFailure: true });
  });

  it.each([claudeSession, codexSession])(
    "doubles nothing for a copy, a move or a compressed form",
    async (make) => {
      const { system } = await openTestStore();
      const agent = make({ now: ticking() });
      const repeated = '{"type":"mode","mode":"normal"}\n';
      const path = await importLines(system, agent.start(), turn(agent, "one"), repeated, repeated);
      const text = readFileSync(path, "utf8");
      copyFileSync(path, `${path}.copy`);
      writeFileSync(`${path}.gz`, gzipSync(text));
      renameSync(path, `${path}.moved`);

      const { imported } = await importPaths(system, [`${path}.copy`, `${path}.gz`, `${path}.moved`]);
      expect(imported.map(({ added }) => added)).toEqual([0, 0, 0]);

      const more = turn(agent, "two") + repeated;
      appendTo(`${path}.moved`, more);
      writeFileSync(`${path}.gz`, gzipSync(text + more));
      await importPaths(system, [`${path}.gz`, `${path}.moved`]);
      expect(await archivedText(system, agent.sessionId)).toBe(text + more);
      expect(await prompts(system)).toEqual(["one", "two"]);
    },
  );

  it.each([claudeSession, codexSession])("keeps what a rewritten or shrunk file dropped", async (make) => {
    const { system } = await openTestStore();
    const agent = make({ now: ticking() });
    const start = agent.start();
    const [one, two, six, ten] = ["one", "two", "six", "ten"].map((prompt) => turn(agent, prompt));
    const path = await importLines(system, start, one!, two!);

    for (const content of [[one], [one, six], [two, six, one, ten]]) {
      writeFileSync(path, start + content.join(""));
      await importPaths(system, [path]);
    }
    expect(await prompts(system)).toEqual(["one", "two", "six", "ten"]);
    expect(await archivedText(system, agent.sessionId)).toBe([start, one, two, six, ten].join(""));
  });

  it("keeps both sessions when one takes the other's file", async () => {
    const { system, store } = await openTestStore();
    const [first, second] = [claudeSession(), claudeSession()];
    const path = await importLines(system, turn(first, "one"));
    writeFileSync(path, turn(second, "two") + turn(second, "three"));
    await importPaths(system, [path]);

    expect(await prompts(system, first.sessionId)).toEqual(["one"]);
    expect(await prompts(system, second.sessionId)).toEqual(["two", "three"]);
    expect(await store.read.source.count({ where: { missingAt: { not: null } } })).toBe(1);
  });

  it("knows records that a resume writes again, however long ago they were first written", async () => {
    const { system } = await openTestStore();
    const agent = claudeSession({ now: ticking() });
    const first = turn(agent, "one");
    const work = Array.from({ length: 300 }, (_, n) => agent.command(`ls ${n}`));
    const path = await importLines(system, first, ...work);
    appendTo(path, first.replaceAll("2.1.36", "2.1.37"), turn(agent, "two"));

    const { imported } = await importPaths(system, [path]);
    expect(imported[0]).toMatchObject({ added: 2, stats: { humanTurns: 2 } });
  });

  it.each(["parent", "fork"])("gives a fork only its own turns, with the %s read first", async (first) => {
    const { system } = await openTestStore();
    const now = ticking();
    const [parent, fork] = [claudeSession({ now }), claudeSession({ now })];
    const before = parent.prompt("long job");
    const shared = parent.compaction(160_000) + parent.reply("Finished", 9000) + turn(parent, "shared");
    const files = [before + shared, shared.replaceAll(parent.sessionId, fork.sessionId) + turn(fork, "own")];
    for (const text of first === "parent" ? files : files.reverse()) await importLines(system, text);

    expect(await prompts(system, parent.sessionId)).toEqual(["long job", "shared"]);
    expect(await prompts(system, fork.sessionId)).toEqual(["own"]);
    expect(await allItems(system, fork.sessionId)).toHaveLength(7);
  });

  it("takes each record once when several programs read the same files at once", async () => {
    const { system } = await openTestStore();
    const agent = codexSession({ now: ticking() });
    const text = agent.start() + turn(agent, "one") + turn(agent, "two");
    const [a, b] = ["a", "b"].map((name) => appendTo(join(scratchFolder(), name), text));
    const reports = await Promise.all([a, a, b, b].map((path) => importPaths(system, [path!])));

    expect(reports.flatMap(({ skipped }) => skipped)).toEqual([]);
    expect(await archivedText(system, agent.sessionId)).toBe(text);
  });

  it("is derived again, without its source, when the reader's version has changed", async () => {
    const { system, store } = await openTestStore();
    const agent = claudeSession({ now: ticking() });
    rmSync(await importLines(system, ...[...STEPS, ...STEPS, ...STEPS].map((step, n) => step(agent, n))));
    const expected = await derivedFrom(system, agent.sessionId);
    await store.write(async (tx) => {
      await tx.archive.updateMany({ data: { readerVersion: 0, fold: "{}" } });
      await tx.archiveChunk.updateMany({ data: { firstItem: 99 } });
      await tx.session.updateMany({ data: { title: "misread", tracker: {} } });
      await tx.healthSample.updateMany({ data: { tokens: 1 } });
      await tx.memory.updateMany({ where: { open: true }, data: { id: "misread" } });
      await tx.memory.updateMany({ data: { response: "misread" } });
    });

    expect(await allItems(system, agent.sessionId)).toEqual(expected.items);
    expect(await derivedFrom(system, agent.sessionId)).toEqual(expected);
  });

  it("holds no secret, in any table", async () => {
    const { system, store } = await openTestStore();
    const secret = `ghp_${"a1B2c3D4e".repeat(4)}`;
    const agent = codexSession({ remoteUrl: `https://me:${secret}@git.example.com/a/b.git` });
    const failing = () => agent.command(`deploy ${secret}`, { output: `bad key ${secret}`, failed: true });
    const talk =
      agent.prompt(`Use ${secret}`) +
      failing() +
      failing() +
      failing() +
      agent.reply(`Used ${secret}`, 240_000);
    await importLines(system, agent.start(), talk);

    const tables = ["project", "seat", "session", "archive", "archiveChunk", "memory", "checkpoint"] as const;
    const rows = await Promise.all(
      tables.map((table) => (store.read[table] as typeof store.read.seat).findMany()),
    );
    expect(rows.map((table) => table.length)).not.toContain(0);
    const stored = JSON.stringify(rows) + (await archivedText(system, agent.sessionId));
    expect(stored).toContain("Used [REDACTED]");
    expect(stored).not.toContain(secret.slice(4));
  });

  it("takes nothing from a long replay of records that have no id", async () => {
    const { system } = await openTestStore();
    const agent = codexSession({ now: ticking() });
    const work = (index: number) =>
      agent.prompt(`Step ${index}`) + agent.command("ls") + agent.reply("Done", 30_000);
    const start = agent.start();
    const history = Array.from({ length: 150 }, (_, index) => work(index)).join("");
    const path = await importLines(system, start, history);
    const { imported } = await importPaths(system, [appendTo(path, history, work(150))]);
    expect(imported[0]?.stats).toMatchObject({ humanTurns: 151, toolCalls: 151 });
    expect(await turnsOf(system)).toHaveLength(151);
  });

  it("counts unusable lines, and stores text that a database would refuse", async () => {
    const { system } = await openTestStore();
    const agent = claudeSession({ branch: "a\0b", model: "m\ud800" });
    const path = join(scratchFolder(), "damaged.jsonl");
    const parts = [
      turn(agent, "nul \0 half \ud800"),
      '{"torn\n{"type":"novel"}\n',
      Buffer.from([0xff, 0xfe, 0xfd, 0x0a]),
    ];
    writeFileSync(
      path,
      Buffer.concat([...parts, turn(agent, "two"), '{"cut'].map((part) => Buffer.from(part))),
    );

    const { imported } = await importPaths(system, [path]);
    expect(imported[0]?.problems).toEqual({ torn: 2, unknown: 1, undecodable: 1, oversize: 0 });
    expect(await prompts(system)).toEqual(["nul \ufffd half \ufffd", "two"]);
  });
});

describe("a batch", () => {
  const agent = claudeSession();
  const first: Batch = {
    version: 1,
    path: "/elsewhere/a.jsonl",
    follows: null,
    cursor: { offset: 10, fingerprint: "a" },
    opening: {
      harness: "claude-code",
      sessionId: agent.sessionId,
      role: "main",
      parentSessionId: null,
      cwd: "/work",
      remoteUrl: null,
      checkout: null,
    },
    stamp: null,
    modifiedAt: 0,
    records: [agent.prompt("one").trim()],
    lost: { torn: 0, oversize: 0, undecodable: 0, tornTail: false },
  };

  it.each(["before", "after"])(
    "from another machine gets no sub-agent of a seat, sent %s its parent",
    async (order) => {
      const { as, store } = await openTestStore();
      const opening = {
        ...first.opening!,
        sessionId: "child",
        role: "subagent" as const,
        parentSessionId: agent.sessionId,
      };
      const sends = [
        () => ingestBatch(as({ kind: "machine", name: "desk", host: "desk" }), { ...first, opening }),
        () => ingestBatch(as({ kind: "machine", name: "laptop", host: "laptop" }), first),
      ];
      for (const send of order === "before" ? sends : sends.reverse()) await send();
      const seat = await store.read.seat.findFirst({
        where: { sessions: { some: { externalId: "child" } } },
      });
      expect(seat?.host).toBe("desk");
    },
  );

  it("changes nothing when it is sent again", async () => {
    const { system, store } = await openTestStore();
    const cursor = { offset: 20, fingerprint: "b" };
    const second = {
      ...first,
      opening: null,
      follows: first.cursor,
      cursor,
      records: [agent.prompt("two").trim()],
    };
    for (const batch of [first, second])
      expect(await ingestBatch(system, batch)).toEqual({ taken: true, added: 1 });
    const changes = await store.read.change.count();

    for (const batch of [first, second])
      expect(await ingestBatch(system, batch)).toEqual({ taken: false, added: 0 });
    expect(await store.read.change.count()).toBe(changes);
  });

  it.each([
    [{ version: 2 }, "version"],
    [{ records: ["[]"] }, "records.0"],
    [{ records: ["{\n}"] }, "one line"],
    [{ opening: null }, "opening"],
    [{ opening: { ...first.opening, harness: "other" } }, "cannot read"],
  ])("is refused whole with %j", async (fault, message) => {
    const { system, store } = await openTestStore();
    await expect(ingestBatch.invoke(system, { ...first, ...fault })).rejects.toThrow(message);
    expect(await store.read.source.count()).toBe(0);
  });

  it("is taken from a machine, for its own seats only", async () => {
    const { as, asRole, system } = await openTestStore();
    const machine = (host: string) => as({ kind: "machine", name: host, host });
    await expect(ingestBatch(asRole("admin"), first)).rejects.toMatchObject({ code: "forbidden" });
    await ingestBatch(machine("laptop"), first);
    expect((await sessionRow(system, agent.sessionId)).seat.host).toBe("laptop");
    await expect(ingestBatch(machine("desktop"), first)).rejects.toMatchObject({ code: "forbidden" });
  });
});
