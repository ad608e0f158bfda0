import { z } from "zod";
import { mayReadTextOf } from "@/lib/auth/permissions";
import { defineOperation } from "@/lib/core/operation";
import { fromJson } from "@/lib/db/json";
import type { Reader } from "@/lib/db/types";
import { fillingOf } from "@/lib/health/filling";
import type { Assessment, Indicators, Level } from "@/lib/health/model";
import type { Tracker } from "@/lib/health/tracker";
import { fixedCostOf } from "@/lib/loadmap/fixed-cost";
import { isLive } from "@/lib/seats/presence";
import { assessmentOf } from "@/lib/seats/seat-health";
import { getSessionRow } from "./find";
import { thin } from "./thin";
import { type SessionHealth, sessionHealthSchema } from "./views";

const MAX_POINTS = 400;

type Point = SessionHealth["history"][number];

function withEvidence(assessment: Assessment, show: (lines: string[]) => string[]): Assessment {
  const shown = Object.entries(assessment.indicators).map(([name, one]) => [
    name,
    { ...one, evidence: show(one.evidence) },
  ]);
  return { ...assessment, indicators: Object.fromEntries(shown) as Indicators };
}

async function historyOf(db: Reader, sessionId: string): Promise<Point[]> {
  const inOrder = { where: { sessionId }, orderBy: { id: "asc" } } as const;
  const [samples, compactions] = await Promise.all([
    db.healthSample.findMany({ ...inOrder, select: { at: true, tokens: true, level: true } }),
    db.compaction.findMany({ ...inOrder, select: { trigger: true } }),
  ]);
  // Each compaction leaves one sample without a size, so the two lists pair up in order.
  let paired = 0;
  return thin(samples, MAX_POINTS).map(({ at, tokens, level }) => ({
    at: at.toISOString(),
    tokens,
    level: level as Level,
    compaction:
      tokens === null ? ((compactions[paired++]?.trigger ?? "unknown") as Point["compaction"]) : null,
  }));
}

export const getSessionHealth = defineOperation({
  name: "sessions.health",
  summary:
    "A session's six indicators with their evidence, its forecast, what fills its context, and that over time.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ id: z.string().max(200) }),
  output: sessionHealthSchema,
  async run(ctx, { id }) {
    const session = await getSessionRow(ctx.store.read, id);
    const live = isLive(session, ctx.now());
    const stored = assessmentOf(session);
    const assessment = stored && { ...stored, forecast: (live && stored.forecast) || null };
    const shorten = (line: string): string =>
      session.checkoutDir && session.checkoutDir !== "/"
        ? line.replaceAll(`${session.checkoutDir}/`, "")
        : line;
    const mayRead = mayReadTextOf(ctx.caller, session.seat);
    const { fill } = fromJson<Partial<Tracker>>(session.tracker);
    const cost = await fixedCostOf(ctx.store.read, session.seat);
    const files = (mayRead && cost?.files.map((file) => ({ ...file, path: shorten(file.path) }))) || [];
    return {
      seat: session.seat.name,
      live,
      filling: fill ? fillingOf(fill, mayRead ? shorten : null) : null,
      fixedCost: cost && { ...cost, files },
      assessment: assessment && withEvidence(assessment, (lines) => (mayRead ? lines.map(shorten) : [])),
      history: await historyOf(ctx.store.read, session.id),
    };
  },
});
