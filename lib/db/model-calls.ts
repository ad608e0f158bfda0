import { inGroups } from "./row-groups";
import { type SqlValue, sqlOf } from "./sql";
import type { Tx } from "./types";

const COUNTS = ["input", "cacheRead", "cacheWrite", "output"] as const;
const COLUMNS = ["key", "sessionId", "at", "slot", "model", "level", "ms", ...COUNTS] as const;

const INSERT = `INSERT INTO "ModelCall" (${COLUMNS.map((name) => `"${name}"`)}) VALUES`;
const ROW = `(${COLUMNS.map(() => "?")})`;
const ON_CONFLICT = `ON CONFLICT ("key", "sessionId") DO UPDATE SET ${COUNTS.map((name) => `"${name}" = excluded."${name}"`)} RETURNING "sessionId", "slot"`;

interface Slot {
  sessionId: string;
  slot: number;
}

/** A call that is stored already takes the new counts, and keeps its time. Returns the slots that were written to. */
export async function upsertCalls(
  tx: Tx,
  rows: readonly Record<(typeof COLUMNS)[number], SqlValue>[],
): Promise<Slot[]> {
  const sql = sqlOf(tx);
  const slots: Slot[] = [];
  for (const some of inGroups(rows)) {
    const values = some.flatMap((row) => COLUMNS.map((name) => row[name]));
    const written = await sql.all<Slot>(`${INSERT} ${some.map(() => ROW)} ${ON_CONFLICT}`, values);
    slots.push(...written);
  }
  return slots;
}
