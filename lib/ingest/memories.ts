import { hash } from "node:crypto";
import { storable } from "@/lib/core/text";
import { insertRows } from "@/lib/db/insert";
import type { Prisma, Session, Tx } from "@/lib/db/types";
import type { Folded } from "./fold/state";
import type { Turn } from "./fold/turns";

export type TurnOwner = Pick<Session, "id" | "harness" | "externalId" | "seatId" | "projectId" | "startedAt">;

/** Within SQLite's limit on the values in one statement. */
const IDS_AT_ONCE = 500;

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

async function saveSome(tx: Tx, session: TurnOwner, turns: readonly [string, Turn][]): Promise<void> {
  const rows = await tx.memory.findMany({
    where: { id: { in: turns.map(([id]) => id) } },
    select: { id: true, sessionId: true },
  });
  const holders = new Map(rows.map((row) => [row.id, row.sessionId]));
  const added: Prisma.MemoryCreateManyInput[] = [];
  for (const [id, turn] of turns) {
    const holder = holders.get(id);
    const data = toRow(session, id, turn);
    if (holder === undefined) {
      if (!(await isForkedRemainder(tx, session, turn))) added.push(data);
    } else if (holder === session.externalId || (await startedBefore(tx, session, holder))) {
      await tx.memory.updateMany({ where: { id }, data });
    }
  }
  await insertRows(tx, "Memory", added);
}

/** Writes the turns that began or grew, and returns their memories' ids. */
export async function saveTurns(tx: Tx, session: TurnOwner, folded: Folded): Promise<Set<string>> {
  const turns = new Map([...folded.turns].map((turn) => [memoryId(session, turn), turn]));
  const entries = [...turns];
  for (let from = 0; from < entries.length; from += IDS_AT_ONCE) {
    await saveSome(tx, session, entries.slice(from, from + IDS_AT_ONCE));
  }
  for (const { recordId } of folded.compactions) {
    if (!recordId || recordId === folded.state.continues) continue;
    const remainder = memoryId(session, { recordId, item: 0, prompt: "" });
    await tx.memory.deleteMany({ where: { id: remainder } });
  }
  return new Set(turns.keys());
}
