import { expect, test } from "vitest";
import { backUp } from "@/lib/backup/backup";
import { describeError } from "@/lib/core/log-errors";
import { sqlOf } from "@/lib/db/sql";
import { currentCredential } from "@/lib/github/credential";
import { noteContact } from "@/lib/github/standing";
import { sendMessage } from "@/lib/mail/send";
import { addMemory } from "@/lib/memory/add";
import { scrapeMetrics } from "@/lib/operations/metrics/scrape";
import { getOperations } from "@/lib/operations/status";
import { operationsSchema } from "@/lib/operations/views";
import { indexBacklog } from "@/lib/search/index/backlog";
import { insertSeat } from "../../support/rows";
import { openTestStore, scratchFolder } from "../../support/store";

const MINUTE = 60_000;
const ENDPOINTS = Object.fromEntries(
  ["EMBEDDINGS", "CHAT"].flatMap((kind) => [
    [`WATCHBILL_${kind}_URL`, "http://127.0.0.1:1"],
    [`WATCHBILL_${kind}_MODEL`, "never-called"],
  ]),
);

test("what is unknown or not in use is never a zero", async () => {
  const { system, store, clock } = await openTestStore();
  const view = operationsSchema.parse(await getOperations(system, {}));
  expect(view).toMatchObject({ github: { remaining: null, resetAt: null }, lastBackup: null });
  expect(view.queues.filter(({ depth }) => depth === null).map(({ name }) => name)).toEqual([
    "embeddings",
    "summaries",
    "collectors",
  ]);
  expect(await scrapeMetrics(system, {})).not.toMatch(/github_budget|last_backup|queue="embeddings"/);

  const resetAt = system.now().getTime() + 10 * MINUTE;
  const credential = await currentCredential(system);
  await store.write((tx) =>
    noteContact(tx, system, credential, { quota: { remaining: 0, resetAt }, fault: null }),
  );
  expect((await getOperations(system, {})).github).toMatchObject({
    remaining: 0,
    resetAt: new Date(resetAt).toISOString(),
  });
  expect(await scrapeMetrics(system, {})).toContain("\nwatchbill_github_budget_remaining 0\n");
  clock.advance(11 * MINUTE);
  expect((await getOperations(system, {})).github.remaining).toBeNull();
});

test("queues, the store's size and the last backup are read from the store", async () => {
  const { system, store, clock, asSeat, asRole } = await openTestStore(ENDPOINTS);
  const [seat, began] = [await insertSeat(system, "xyzzy"), system.now()];
  const { id: seatId, projectId } = seat;
  await addMemory(asSeat(seat), { prompt: "xyzzy", thought: "xyzzy", response: "xyzzy" });
  await sendMessage(asRole("operator"), {
    to: "@xyzzy",
    subject: "xyzzy",
    body: "xyzzy ".repeat(1000),
    priority: "high",
  });
  await store.write(async (tx) => {
    for (const state of ["queued", "delivered", "done"])
      await tx.action.create({
        data: { kind: "refresh", seatId, targetSeatId: seatId, state, requestedBy: "me", createdAt: began },
      });
    const times = { createdAt: began, dueAt: began, giveUpAt: began };
    for (const state of ["queued", "sent"])
      await tx.alertDelivery.create({ data: { alerts: [], state, attempts: 0, ...times } });
    const words = {
      source: "record",
      title: "",
      outcome: "",
      words: "",
      files: [],
      memoryCount: 0,
      toolCalls: 0,
    };
    await tx.summary.create({
      data: { ...words, seatId, projectId, sessionId: "s", awaitsModel: true, at: began },
    });
    const texts = {
      origin: "agent",
      author: "",
      completedWork: "",
      remainingTasks: "",
      keyContext: "",
      blockers: "",
      files: [],
    };
    const { id: checkpointId } = await tx.checkpoint.create({ data: { ...texts, seatId, createdAt: began } });
    const post = {
      checkpointId,
      repo: "a/b",
      number: 1,
      text: "",
      body: "",
      steps: [],
      failures: 0,
      createdAt: began,
    };
    for (const state of ["draft", "queued"])
      await tx.githubPost.create({ data: { ...post, state, approvedAt: began } });
    const report = { backlog: 3, spooled: { batches: 4, bytes: 9 }, lagMs: MINUTE, errors: [] };
    const [heardAt, silentAt] = [1, 10].map((minutes) => new Date(began.getTime() + minutes * MINUTE));
    await tx.machine.create({ data: { host: "xyzzy", role: "collector", heardAt, silentAt, report } });
  });
  const { rows } = await backUp(system.env, { target: scratchFolder() });
  clock.advance(5 * MINUTE);

  const { queues, lastBackup } = await getOperations(system, {});
  const depths = {
    indexing: 2,
    embeddings: 1,
    summaries: 1,
    wakes: 1,
    actions: 2,
    alerts: 1,
    posts: 1,
    collectors: 7,
  };
  expect(queues).toEqual(
    Object.entries(depths).map(([name, depth]) => ({
      name,
      depth,
      oldestAt: began.toISOString(),
      note: null,
    })),
  );
  expect(lastBackup).toMatchObject({ rows });
  await expect
    .poll(async () => (await getOperations(system, {})).size.parts, { timeout: 30_000 })
    .not.toBeNull();
  const { size } = await getOperations(system, {});
  expect(size.parts!.find(({ name }) => name === "Mail")!.bytes).toBeGreaterThan(6000);
  expect(size.parts!.reduce((sum, { bytes }) => sum + bytes, 0) / size.bytes).toBeCloseTo(1, 1);

  const metrics = await scrapeMetrics(asRole("viewer"), {});
  expect(metrics.split("\n")).toEqual(
    expect.arrayContaining([
      'watchbill_queue_depth{queue="collectors"} 7',
      'watchbill_queue_oldest_age_seconds{queue="actions"} 300',
      'watchbill_seats_by_level{level="unknown"} 1',
      "watchbill_store_readable 1",
      "# TYPE process_cpu_seconds_total counter",
    ]),
  );
  expect(metrics).not.toContain("xyzzy");

  await indexBacklog(system);
  clock.advance(10 * MINUTE);
  const later = (await getOperations(system, {})).queues;
  expect(later[0]).toMatchObject({ name: "indexing", depth: 0, oldestAt: null });
  expect(later.at(-1)).toMatchObject({ depth: null, note: "1 machine is not reporting" });
});

test("the database's errors are logged without the values that they quote", async () => {
  const { store } = await openTestStore();
  const data = { key: "xyzzy", value: "xyzzy" };
  const failures = [
    () => store.write((tx) => tx.setting.createMany({ data: [data, data] })),
    () => store.write((tx) => tx.setting.create({ data: { ...data, missing: "xyzzy" } as typeof data })),
    () =>
      store.write((tx) => tx.visit.create({ data: { callerId: "a", since: "xyzzy", lookedAt: "xyzzy" } })),
    () => store.write((tx) => sqlOf(tx).run(`INSERT INTO "Visit" ("callerId") VALUES (?)`, ["xyzzy"])),
    () =>
      store.write((tx) =>
        sqlOf(tx).run(`INSERT INTO "SearchEntry" ("id") VALUES (CAST(? AS TEXT)::int)`, ["xyzzy"]),
      ),
  ];
  for (const fail of failures) {
    const logged = describeError(await fail().catch((error) => error));
    expect(logged.type).toMatch(/Error/);
    expect(logged.message.length).toBeGreaterThan(10);
    expect(JSON.stringify(logged)).not.toContain("xyzzy");
  }
});
