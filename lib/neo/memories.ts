import { recordChanges } from "@/lib/changes/record";
import { clip } from "@/lib/core/text";
import { insertRows } from "@/lib/db/insert";
import type { Reader } from "@/lib/db/types";
import { refsOf, scopeOf } from "@/lib/mail/refs";
import { storeSummary } from "@/lib/summaries/store";
import { clean } from "./fields";
import { type Intake, NOBODY, seatsOf } from "./roster";
import type { NeoMemory, NeoSummary } from "./rows";

const MAX_LABEL = 200;

function labelOf(text: string): string | null {
  return clip(clean(text), MAX_LABEL) || null;
}

/** An export pages through a live collection, and so can hold a row twice. */
async function unknownAmong(db: Reader, memories: readonly NeoMemory[]): Promise<NeoMemory[]> {
  const ids = memories.map(({ id }) => id);
  const rows = await db.memory.findMany({ where: { id: { in: ids } }, select: { id: true } });
  const met = new Set(rows.map(({ id }) => id));
  return memories.filter(({ id }) => !met.has(id) && met.add(id));
}

export async function saveMemories(intake: Intake, memories: readonly NeoMemory[]): Promise<void> {
  const { tx, ctx, tally, writtenAt } = intake;
  const fresh = await unknownAmong(tx, memories);
  if (fresh.length === 0) return;
  const seatOf = await seatsOf(
    intake,
    fresh.map(({ author }) => author ?? NOBODY),
  );
  const data = fresh.map(({ id, author, sessionId, toolCalls, tools, ...memory }) => {
    const seat = seatOf(author ?? NOBODY);
    const at = memory.at ?? writtenAt;
    const prompt = clean(memory.prompt);
    const response = clean(memory.response);
    return {
      ...{ id, at, prompt, response, toolCalls, tools },
      kind: "note",
      seatId: seat.id,
      projectId: seat.projectId,
      sessionId: sessionId ?? `${seat.name}-${at.toISOString().slice(0, 10)}`,
      thought: clean(memory.thought),
      model: labelOf(memory.model),
      files: [],
      refs: refsOf([], `${prompt}\n${response}`, scopeOf(ctx, seat.project)),
    };
  });
  await insertRows(tx, "Memory", data);
  await recordChanges(tx, ctx, "memory", [...new Set(data.map(({ seatId }) => seatId))]);
  tally.memories += data.length;
}

/** Neo sums a session up again when it has grown, and an older backup must not undo that. */
async function saveSummary(intake: Intake, summary: NeoSummary): Promise<string | null> {
  const { tx, tally, writtenAt } = intake;
  const { sessionId, memoryCount, toolCalls, at } = summary;
  const seat = { select: { name: true } };
  const known = await tx.summary.findFirst({
    where: { sessionId, source: "neo" },
    select: { at: true, memoryCount: true, seat },
  });
  if (known && (at ?? known.at) <= known.at && memoryCount <= known.memoryCount) return null;
  if ((await tx.purgedSession.count({ where: { externalId: sessionId } })) > 0) return null;

  const named = known?.seat.name ?? summary.author;
  const memory = named ? null : await tx.memory.findFirst({ where: { sessionId }, select: { seat } });
  const author = named ?? memory?.seat.name ?? summary.participant ?? NOBODY;
  const { id: seatId, projectId } = (await seatsOf(intake, [author]))(author);
  await storeSummary(tx, {
    ...{ seatId, projectId, sessionId, memoryCount, toolCalls },
    source: "neo",
    title: clean(summary.title),
    outcome: clean(summary.outcome),
    category: labelOf(summary.category),
    lane: null,
    files: [],
    at: at ?? writtenAt,
  });
  tally[known ? "updates" : "summaries"]++;
  return seatId;
}

export async function saveSummaries(intake: Intake, summaries: readonly NeoSummary[]): Promise<void> {
  const seatIds = new Set<string>();
  for (const summary of summaries) {
    const seatId = await saveSummary(intake, summary);
    if (seatId) seatIds.add(seatId);
  }
  if (seatIds.size > 0) await recordChanges(intake.tx, intake.ctx, "memory", [...seatIds]);
}
