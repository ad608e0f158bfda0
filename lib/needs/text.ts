import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { clip, storable } from "@/lib/core/text";
import { fromJson } from "@/lib/db/json";
import type { Incident } from "@/lib/db/types";
import { type Check, isSettled } from "@/lib/recovery/check";
import { missingFactOf } from "@/lib/recovery/next/question";
import type { ItemEvent } from "@/lib/transcripts/items";
import { itemCount, itemsFrom } from "@/lib/transcripts/read-items";
import { readableSession } from "@/lib/transcripts/replay";
import { describeAwaited } from "./awaited";
import { needIdSchema } from "./present";
import { needTextSchema } from "./views";

const LAST_ITEMS = 40;
const MAX_LENGTH = 4000;

async function awaitedIn(ctx: Context, sessionId: string): Promise<string | null> {
  const db = ctx.store.read;
  // A session can be known from its hooks alone.
  if ((await db.archive.count({ where: { sessionId } })) === 0) return null;
  const session = await readableSession(ctx, sessionId);
  const items: ItemEvent[] = [];
  for await (const { event } of itemsFrom(db, session, Math.max(0, itemCount(session) - LAST_ITEMS)))
    items.push(event);
  return describeAwaited(items);
}

async function textOf(ctx: Context, { kind, subjectId }: Incident): Promise<string | null> {
  if (kind === "waiting" || kind === "stuck") return awaitedIn(ctx, subjectId);
  if (kind !== "question" && kind !== "degraded") return null;
  const recovery = await ctx.store.read.recovery.findUnique({
    where: { id: subjectId },
    select: { laneState: true, checks: true },
  });
  if (!recovery) return null;
  if (kind === "question") return missingFactOf(recovery.laneState);
  const open = fromJson<Check[]>(recovery.checks).filter((check) => !isSettled(check));
  return open.map(({ key, summary }) => `${key}: ${summary}`).join("\n") || null;
}

/** Drawn from the record when asked, so that an incident holds nothing that a viewer may not see or a purge must find. */
export const getNeedText = defineOperation({
  name: "needs.text",
  summary: "What an agent waits or is stuck on, what its recovery asks, or why that was degraded.",
  allow: ["reader"],
  input: z.strictObject({ id: needIdSchema }),
  output: needTextSchema,
  async run(ctx, { id }) {
    const incident = await ctx.store.read.incident.findFirst({ where: { id, clearedAt: null } });
    const text = incident && (await textOf(ctx, incident));
    return { text: text && storable(clip(text, MAX_LENGTH)) };
  },
});
