import { insertRows } from "@/lib/db/insert";
import { listed } from "@/lib/db/listed";
import { upsertCalls } from "@/lib/db/model-calls";
import { sqlOf } from "@/lib/db/sql";
import type { Session, Tx } from "@/lib/db/types";
import type { Call } from "@/lib/ingest/fold/calls";
import type { Folded } from "@/lib/ingest/fold/state";
import { slotOf, sums, TOKEN_SUMS } from "./slots";

/** The first and last slot of each session whose sums are out of date. */
type Touched = Map<string, [number, number]>;

const EVERY_SLOT: [number, number] = [0, 2 ** 31 - 1];

function touch(touched: Touched, sessionId: string, slot: number): void {
  const [first, last] = touched.get(sessionId) ?? [slot, slot];
  touched.set(sessionId, [Math.min(first, slot), Math.max(last, slot)]);
}

function rangesOf(tx: Tx, touched: Touched): { table: string; value: string } {
  return listed(
    sqlOf(tx),
    Array.from(touched, ([id, [first, last]]) => ({ id, first, last })),
  );
}

const within = (alias: string): string =>
  `${alias}."sessionId" = l."id" AND ${alias}."slot" BETWEEN l."first" AND l."last"`;

async function sumAgain(tx: Tx, touched: Touched): Promise<void> {
  const group = `"sessionId", "slot", "model", "level"`;
  const { table, value } = rangesOf(tx, touched);
  await sqlOf(tx).run(
    `DELETE FROM "UsageSlot" WHERE ("sessionId", "slot") IN (SELECT "sessionId", "slot" FROM ${table} l CROSS JOIN "UsageSlot" u WHERE ${within("u")})`,
    [value],
  );
  await sqlOf(tx).run(
    `INSERT INTO "UsageSlot" (${group}, "calls", "ms", "input", "cacheRead", "cacheWrite", "output")
     SELECT ${group}, COUNT(*), ${sums("ms")}, ${TOKEN_SUMS} FROM ${table} l CROSS JOIN "ModelCall" c
     WHERE ${within("c")} AND "copied" = 0 GROUP BY ${group}`,
    [value],
  );
}

/**
 * Of the sessions that hold a response, it counts for the one that had it first. That depends only on what is stored,
 * and not on the order of import. This decides it again for every response that one session shares, or is `leaving`.
 */
async function settleCopies(
  tx: Tx,
  sessionId: string,
  slots: [number, number],
  touched: Touched,
  leaving: boolean,
): Promise<void> {
  const sql = sqlOf(tx);
  const holders = await sql.all<{ key: string; sessionId: string; slot: number; copied: number }>(
    `SELECT c."key", c."sessionId", c."slot", c."copied"
     FROM "ModelCall" own CROSS JOIN "ModelCall" c CROSS JOIN "Session" s
     WHERE own."sessionId" = ? AND own."slot" BETWEEN ? AND ? AND c."key" = own."key" AND s."id" = c."sessionId"
       AND EXISTS (SELECT 1 FROM "ModelCall" other WHERE other."key" = own."key" AND other."sessionId" <> own."sessionId")
     ORDER BY c."at", s."role", s."startedAt", s."externalId"`,
    [sessionId, ...slots],
  );
  const counted = new Set<string>();
  for (const holder of holders) {
    if (leaving && holder.sessionId === sessionId) continue;
    const copied = Number(counted.has(holder.key));
    counted.add(holder.key);
    if (copied === holder.copied) continue;
    await sql.run(`UPDATE "ModelCall" SET "copied" = ? WHERE "key" = ? AND "sessionId" = ?`, [
      copied,
      holder.key,
      holder.sessionId,
    ]);
    touch(touched, holder.sessionId, holder.slot);
  }
}

/** Of these calls' sessions, those that hold one which another session holds too. */
async function sharing(tx: Tx, calls: readonly { key: string; sessionId: string }[]): Promise<string[]> {
  const sql = sqlOf(tx);
  const { table, value } = listed(
    sql,
    calls.map(({ key, sessionId }) => ({ call: key, id: sessionId })),
  );
  const rows = await sql.all<{ id: string }>(
    `SELECT DISTINCT l."id" FROM ${table} l CROSS JOIN "ModelCall" c WHERE c."key" = l."call" AND c."sessionId" <> l."id"`,
    [value],
  );
  return rows.map(({ id }) => id);
}

async function recordCalls(tx: Tx, calls: readonly (Call & { sessionId: string })[]): Promise<void> {
  if (calls.length === 0) return;
  const touched: Touched = new Map();
  const rows = calls.map((call) => ({ ...call, slot: slotOf(call.at) }));
  for (const { sessionId, slot } of await upsertCalls(tx, rows)) touch(touched, sessionId, slot);
  for (const sessionId of await sharing(tx, calls)) {
    await settleCopies(tx, sessionId, touched.get(sessionId) ?? EVERY_SLOT, touched, false);
  }
  await sumAgain(tx, touched);
}

/** Writes what Trends and Catch up draw on. A sub-agent's tokens count, but it has no level or lane of its own. */
export async function recordTrends(
  tx: Tx,
  histories: readonly { session: Pick<Session, "id" | "role">; folded: Folded }[],
): Promise<void> {
  await recordCalls(
    tx,
    histories.flatMap(({ session, folded }) =>
      Array.from(folded.calls.values(), (call) => ({ ...call, sessionId: session.id })),
    ),
  );
  const main = histories.filter(({ session }) => session.role === "main");
  await insertRows(
    tx,
    "LevelChange",
    main.flatMap(({ session, folded }) => folded.rises.map((rise) => ({ ...rise, sessionId: session.id }))),
  );
  await insertRows(
    tx,
    "LaneTaken",
    main.flatMap(({ session, folded }) => folded.lanes.map((lane) => ({ ...lane, sessionId: session.id }))),
  );
}

/** A response that a fork has copied counts for the fork from now on. */
export async function forgetTrends(tx: Tx, sessionId: string): Promise<void> {
  const touched: Touched = new Map([[sessionId, EVERY_SLOT]]);
  await settleCopies(tx, sessionId, EVERY_SLOT, touched, true);
  const own = { where: { sessionId } };
  await tx.modelCall.deleteMany(own);
  await tx.levelChange.deleteMany(own);
  await tx.laneTaken.deleteMany(own);
  await sumAgain(tx, touched);
}
