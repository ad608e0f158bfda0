import { expect, onTestFinished, test, vi } from "vitest";
import type { Context } from "@/lib/core/context";
import { BATCH_VERSION, type Batch } from "@/lib/ingest/batch";
import { ingestBatch, readProgress } from "@/lib/ingest/ingest";
import { archivedText, derivedFrom, ticking } from "../../support/record";
import { openTestStore } from "../../support/store";
import { claudeSession } from "../../support/transcripts";

/** A session's batches, of one record each. */
function batchesOf(name: string, seat = name) {
  const cwd = `/work/${seat}`;
  const lines = claudeSession({ cwd, now: ticking() });
  const text = [
    lines.prompt(`Work on ${name}`),
    lines.command(`npm test ${name}`, { tokens: 30_000 }),
    lines.reply(`${name} is half done.`, 40_000),
    lines.compaction(40_000, "manual"),
    lines.prompt("Go on"),
    lines.reply(`${name} is done.`, 10_000),
  ].join("");
  const { sessionId } = lines;
  const opening = {
    harness: "claude-code",
    sessionId,
    role: "main",
    parentSessionId: null,
    cwd,
    remoteUrl: null,
    checkout: null,
  } as const;
  const batches = text
    .trim()
    .split("\n")
    .map(
      (record, place): Batch => ({
        version: BATCH_VERSION,
        path: `/transcripts/${name}.jsonl`,
        follows: place > 0 ? { offset: place, fingerprint: "" } : null,
        cursor: { offset: place + 1, fingerprint: "" },
        opening: place > 0 ? null : opening,
        stamp: null,
        modifiedAt: 0,
        records: [record],
        lost: { torn: 0, oversize: 0, undecodable: 0, tornTail: false },
      }),
    );
  return { sessionId, text, batches };
}

const offsetOf = async (ctx: Context, { path }: Batch) =>
  (await readProgress(ctx, { path })).progress?.cursor.offset;

test("batches that come together share a transaction, and store what each would have alone", async () => {
  const [together, alone] = [await openTestStore(), await openTestStore()];
  const sessions = [batchesOf("a"), batchesOf("b"), batchesOf("b2", "b"), batchesOf("c")];
  for (const { batches } of sessions) {
    for (const batch of batches) await ingestBatch(alone.system, batch);
    await ingestBatch(together.system, batches[0]!);
  }

  const write = vi.spyOn(together.store, "write");
  const steps = sessions[0]!.batches.length - 1;
  for (let step = 1; step <= steps; step++) {
    await Promise.all(
      sessions.map(async ({ batches }) => {
        expect(await ingestBatch(together.system, batches[step]!)).toEqual({ taken: true, added: 1 });
        expect(await offsetOf(together.system, batches[step]!)).toBe(step + 1);
      }),
    );
  }
  expect(write).toHaveBeenCalledTimes(steps);

  for (const { sessionId, text } of sessions) {
    expect(await archivedText(together.system, sessionId)).toBe(text);
    expect(await derivedFrom(together.system, sessionId)).toEqual(await derivedFrom(alone.system, sessionId));
  }
  const [shared, single] = await Promise.all(
    [together, alone].map(async ({ store: { read: db } }) => ({
      usage: await db.usageSlot.aggregate({ _sum: { calls: true, input: true }, _count: true }),
      indexed: await db.$queryRaw<unknown[]>`
        SELECT s."key", s."items", s."whole", e."item", e."part", e."digest" FROM "SearchSession" s
        JOIN "SearchEntry" e ON e."ref" = s."key" AND e."source" = 0 ORDER BY s."key", e."item"`,
    })),
  );
  expect(shared).toEqual(single);
  expect([shared!.usage._sum.calls, shared!.indexed.length > 20]).toEqual([12, true]);
});

test("a batch that fails, before or in the transaction, fails alone, and one that comes twice is taken once", async () => {
  const { system, store } = await openTestStore();
  const sessions = ["holder", "clashing", "orphan", "twice", "fine"].map((name) => batchesOf(name));
  for (const { batches } of sessions) await ingestBatch(system, batches[0]!);
  const [holder, clashing, orphan, twice, fine] = sessions.map(({ batches }) => batches[1]!) as [
    Batch,
    Batch,
    Batch,
    Batch,
    Batch,
  ];
  await store.write((tx) => tx.$executeRaw`CREATE UNIQUE INDEX "one_only" ON "Source" ("stamp")`);
  onTestFinished(async () => void (await store.write((tx) => tx.$executeRaw`DROP INDEX "one_only"`)));
  await ingestBatch(system, { ...holder, stamp: "taken" });

  const sent = [
    { ...clashing, stamp: "taken" },
    { ...orphan, path: "/unknown", follows: null },
    twice,
    twice,
    fine,
  ];
  const outcomes = await Promise.allSettled(sent.map((batch) => ingestBatch(system, batch)));
  expect(
    outcomes.map((outcome) => (outcome.status === "fulfilled" ? outcome.value.taken : "failed")),
  ).toEqual(["failed", "failed", true, false, true]);
  const lengths = sessions.map(
    async ({ sessionId }) => (await archivedText(system, sessionId)).trim().split("\n").length,
  );
  expect(await Promise.all(lengths)).toEqual([2, 1, 1, 2, 2]);
  expect(await ingestBatch(system, clashing)).toEqual({ taken: true, added: 1 });
});

test("two files of one session that grow together add each record once", async () => {
  const { system } = await openTestStore();
  const { sessionId, text, batches } = batchesOf("a");
  for (const batch of batches) {
    const receipts = await Promise.all(
      [batch, { ...batch, path: "/copy.jsonl" }].map((each) => ingestBatch(system, each)),
    );
    expect(receipts.map(({ added }) => added).sort()).toEqual([0, 1]);
  }
  expect(await archivedText(system, sessionId)).toBe(text);
});
