import { hash } from "node:crypto";
import { storable } from "@/lib/core/text";
import { insertRows, updateRows } from "@/lib/db/insert";
import { listed } from "@/lib/db/listed";
import { sqlOf } from "@/lib/db/sql";
import type { Prisma, Session, Tx } from "@/lib/db/types";
import type { Folded } from "./fold/state";
import type { Turn } from "./fold/turns";

export type TurnOwner = Pick<Session, "id" | "harness" | "externalId" | "seatId" | "projectId" | "startedAt">;

/** A fork's copy of a turn gets the same id as the original. */
function memoryId(session: TurnOwner, turn: Pick<Turn, "recordId" | "item" | "prompt">): string {
  const origin = turn.recordId ?? [session.externalId, turn.item];
  const hex = hash("sha256", JSON.stringify([session.harness, session.projectId, origin, turn.prompt]));
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

function toRow(session: TurnOwner, id: string, turn: Turn): Prisma.MemoryCreateManyInput {
  return {
    id,
    kind: "turn",
    seatId: session.seatId,
    projectId: session.projectId,
    sessionId: session.externalId,
    at: new Date(turn.at),
    prompt: storable(turn.prompt),
    thought: storable(turn.thought),
    response: storable(turn.response),
    open: turn.open,
    model: turn.model,
    toolCalls: turn.toolCalls,
    tools: turn.tools.map(storable),
    files: turn.files.map(storable),
    refs: turn.refs,
  };
}

/** Of two sessions that hold one turn, it belongs to the one that started first. */
async function startedBefore(tx: Tx, session: TurnOwner, externalId: string | null): Promise<boolean> {
  const later = {
    harness: session.harness,
    externalId: externalId ?? "",
    startedAt: { gt: session.startedAt },
  };
  return (await tx.session.count({ where: later })) > 0;
}

/** A fork opens at its parent's last compaction, and so with the rest of a turn that the parent has whole. */
async function isForkedRemainder(tx: Tx, session: TurnOwner, { prompted, recordId }: Turn): Promise<boolean> {
  if (prompted || !recordId) return false;
  return (await tx.compaction.count({ where: { recordId, sessionId: { not: session.id } } })) > 0;
}

/** The harness's id of the session that holds each of these memories. */
async function holdersOf(tx: Tx, ids: readonly string[]): Promise<Map<string, string | null>> {
  if (ids.length === 0) return new Map();
  const sql = sqlOf(tx);
  const { table, value } = listed(
    sql,
    ids.map((id) => ({ id })),
  );
  const rows = await sql.all<{ id: string; sessionId: string | null }>(
    `SELECT m."id", m."sessionId" FROM ${table} l CROSS JOIN "Memory" m WHERE m."id" = l."id"`,
    [value],
  );
  return new Map(rows.map((row) => [row.id, row.sessionId]));
}

/** The turns that began or grew, by their memories' ids. */
export function turnsOf(session: TurnOwner, folded: Folded): Map<string, Turn> {
  return new Map([...folded.turns].map((turn) => [memoryId(session, turn), turn]));
}

export async function saveTurns(
  tx: Tx,
  histories: readonly { session: TurnOwner; folded: Folded }[],
): Promise<void> {
  const turns = histories.flatMap(({ session, folded }) =>
    Array.from(turnsOf(session, folded), ([id, turn]) => ({ id, session, turn })),
  );
  const stored = await holdersOf(
    tx,
    turns.map(({ id }) => id),
  );
  const rows = new Map<string, Prisma.MemoryCreateManyInput>();
  for (const { id, session, turn } of turns) {
    const holder = rows.get(id)?.sessionId ?? stored.get(id);
    const takesIt =
      holder === undefined
        ? !(await isForkedRemainder(tx, session, turn))
        : holder === session.externalId || (await startedBefore(tx, session, holder));
    if (takesIt) rows.set(id, toRow(session, id, turn));
  }
  const all = [...rows.values()];
  await updateRows(
    tx,
    "Memory",
    "id",
    all.filter(({ id }) => stored.has(id)),
  );
  await insertRows(
    tx,
    "Memory",
    all.filter(({ id }) => !stored.has(id)),
  );

  for (const { session, folded } of histories) {
    for (const { recordId } of folded.compactions) {
      if (!recordId || recordId === folded.state.continues) continue;
      await tx.memory.deleteMany({ where: { id: memoryId(session, { recordId, item: 0, prompt: "" }) } });
    }
  }
}
