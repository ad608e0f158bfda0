import { expect, test } from "vitest";
import { listAudit } from "@/lib/audit/list";
import { DENIALS_AN_HOUR, recordDenial } from "@/lib/audit/record";
import { pruneAudit, setAuditRetention } from "@/lib/audit/retention";
import { openTestStore } from "../../support/store";
import { DAY_MS } from "./team";

test("repeats are counted on one entry for an hour, and varied denials soon are too", async () => {
  const { system, asRole, clock, store } = await openTestStore();
  const deny = (reason: string) => recordDenial(asRole("viewer"), "seats.add", reason);
  const entries = async () => (await listAudit(system, { limit: 500 })).entries;
  await deny("No.");
  clock.advance(59 * 60_000);
  await deny("No.");
  await recordDenial(asRole("reader"), "seats.add", "No.");
  clock.advance(60_000);
  await deny("No.");
  expect(await entries()).toMatchObject([
    { actor: { name: "viewer-script" }, times: 1 },
    { actor: { name: "reader-script" }, times: 1 },
    { times: 2, at: "2026-12-25T06:00:00.000Z", lastAt: "2026-12-25T06:59:00.000Z" },
  ]);

  for (let count = 1; count < DENIALS_AN_HOUR + 20; count++) await deny(`No seat ${count}.`);
  expect((await entries())[0]).toMatchObject({ action: "audit.overflow", times: 20 });
  expect(await store.read.auditEntry.count()).toBe(DENIALS_AN_HOUR + 3);
});

test("entries are kept until an admin sets a retention, which is at least a month", async () => {
  const { system, asRole, clock } = await openTestStore();
  const actions = async () => (await listAudit(system, {})).entries.map(({ action }) => action);
  await recordDenial(asRole("viewer"), "old", "No.");
  clock.advance(400 * DAY_MS);
  await recordDenial(asRole("viewer"), "new", "No.");
  await pruneAudit(system);
  expect(await actions()).toEqual(["new", "old"]);

  await expect(setAuditRetention(system, { days: 29 })).rejects.toThrow("from 30");
  await setAuditRetention(system, { days: 30 });
  expect(await actions()).toEqual(["audit.retention", "new"]);
  clock.advance(31 * DAY_MS);
  await pruneAudit(system);
  expect(await actions()).toEqual([]);
});
