import { z } from "zod";
import type { Context } from "@/lib/core/context";
import type { Summary } from "@/lib/db/types";
import { summaryOf as gistOf } from "@/lib/memory/present";
import { relevanceOf, relevanceSchema } from "@/lib/memory/recall";
import type { AuthoredMemory } from "@/lib/memory/search";
import { projectBounding } from "@/lib/memory/visibility";
import { isLive } from "@/lib/seats/presence";
import { drawSummary, readRecord } from "./draw";
import { presentSummary } from "./find";
import { type SummaryView, summaryViewSchema } from "./views";

const FILES_NAMED = 8;

export const resultSchema = relevanceSchema.extend({
  id: z.string(),
  sessionId: z.string(),
  timestamp: z.string(),
  agentIdentity: z.string(),
  summary: z.string(),
  memoryCount: z.number(),
  totalToolCalls: z.number(),
  category: z.string().optional(),
  /** The session is still live. */
  open: z.literal(true).optional(),
  ...summaryViewSchema.omit({ at: true }).shape,
});

/** One author's session, as found by its summary, by its best memory, or by both. */
export interface Hit {
  seatId: string;
  author: string;
  sessionId: string;
  score: number;
  stored?: Summary;
  best?: AuthoredMemory;
}

type Summed = SummaryView & Pick<Summary, "memoryCount" | "toolCalls" | "category">;

/** The stored summary if it covers the whole session. Otherwise one is drawn from the record as it stands. */
async function sumUp(ctx: Context, hit: Hit): Promise<Summed & { open: boolean }> {
  const db = ctx.store.read;
  const { seatId, sessionId, best } = hit;
  const where = { seatId, projectId: await projectBounding(ctx, seatId) };
  const stored = hit.stored ?? (await db.summary.findFirst({ where: { ...where, sessionId } }));
  const session = await db.session.findFirst({
    where: { ...where, externalId: sessionId, role: "main" },
    include: { archive: { select: { records: true } } },
  });
  const open = session !== null && isLive(session, ctx.now());
  if (stored && (stored.records === null || stored.records === session?.archive?.records))
    return { ...stored, ...presentSummary(stored), open };
  const { turns, ...totals } = await readRecord(db, { ...where, sessionId });
  const at = (turns.at(-1)?.at ?? best?.at ?? ctx.now()).toISOString();
  return {
    ...drawSummary(session, turns),
    ...totals,
    source: "record",
    model: null,
    category: null,
    at,
    open,
  };
}

export async function resultOf(ctx: Context, hit: Hit): Promise<z.infer<typeof resultSchema>> {
  const { title, lane, files, outcome, source, model, at, memoryCount, toolCalls, category, open } =
    await sumUp(ctx, hit);
  const lines = [
    outcome,
    lane && `Lane: ${lane}`,
    files.length > 0 && `Files: ${files.slice(0, FILES_NAMED).join(", ")}`,
    hit.best && `Best match: ${gistOf(hit.best)}`,
  ];
  return {
    id: `summary_${hit.sessionId}`,
    sessionId: hit.sessionId,
    timestamp: at,
    agentIdentity: `@${hit.author}`,
    summary: lines.filter(Boolean).join("\n"),
    ...{ title, lane, files, outcome, source, model, memoryCount },
    totalToolCalls: toolCalls,
    category: category ?? undefined,
    open: open || undefined,
    ...relevanceOf(ctx.caller, hit),
  };
}
