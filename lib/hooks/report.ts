import { setImmediate as nextTurn } from "node:timers/promises";
import { watchedPaths } from "@/lib/collector/folders";
import { isInside } from "@/lib/collector/listing";
import { inBackground } from "@/lib/core/background";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { keepConversation } from "@/lib/export/conversations";
import { findSource } from "@/lib/ingest/sources";
import { correctHookReport } from "@/lib/machines/clock/reports";
import { fetchAhead } from "@/lib/recovery/fetch-ahead";
import { noteWakeHeard } from "@/lib/wake/heard";
import { bindSession, type HookedSession } from "./bind";
import { briefPieces, joinPieces, latePointerPieces, newsPieces, startPieces } from "./compose";
import { askedOf, dueBrief } from "./due-brief";
import { type HeardSession, isRoutine, noteHeard } from "./heard";
import { type Answer, answerSchema, type Report, reportSchema } from "./protocol";
import { awaitsReceipt } from "./receipt-wait";
import { keepReportedMap, readingNeeded } from "./required";
import { tell } from "./telling";

/** Around a compaction the archive must be whole. At other times a collector that follows the file will do. */
async function lacksTranscript(
  ctx: Context,
  { seat: { host } }: HookedSession,
  { transcript, moment }: Report,
): Promise<boolean> {
  if (!transcript) return false;
  const { path, size } = transcript;
  const canWait = moment !== "pre-compact" && moment !== "start";
  if (canWait && (await watchedPaths({ ...ctx, host })).some((root) => isInside(path, root))) return false;
  return size !== Number((await findSource(ctx.store.read, host, path))?.cursor ?? 0);
}

async function settleOwed(ctx: Context, { id: sessionId }: HeardSession): Promise<void> {
  await ctx.store.write((tx) => tx.sessionHook.update({ where: { sessionId }, data: { briefOwed: null } }));
}

async function answer(ctx: Context, session: HeardSession, report: Report): Promise<Answer> {
  const { moment } = report;
  const starting = moment === "start";
  if (awaitsReceipt(session.hook, moment, ctx.now())) return {};

  const queue = await askedOf(ctx, session);
  const due = await dueBrief(ctx, session, report, queue);
  if (due && !report.surroundings) return { needs: "surroundings" };
  const { briefOwed } = session.hook;
  const newContext = moment !== "stop" && (starting || briefOwed === "start" || briefOwed === "compaction");
  const errand = (due || newContext) && readingNeeded(ctx, session, report, newContext);
  if (errand) return errand;
  await keepReportedMap(ctx, session, report);
  if (due) return tell(ctx, session.hook, joinPieces(await briefPieces(ctx, session, report, due)), moment);

  const resumed = session.hook.briefOwed !== null && moment !== "stop";
  if (resumed) await settleOwed(ctx, session);
  // No turn follows a start, so an instruction waits for a prompt.
  const instructed = !starting && queue[0]?.subject === null ? queue[0].action : null;
  const late = resumed && session.hook.briefOwed === "start";
  const pieces = await (starting && (!resumed || late)
    ? startPieces(ctx, session, report)
    : (late ? latePointerPieces : newsPieces)(ctx, session, report, instructed));
  const worthTelling = moment === "stop" ? pieces.some(({ urgent }) => urgent) : pieces.length > 0;
  return worthTelling ? tell(ctx, session.hook, joinPieces(pieces), moment) : {};
}

async function hear(ctx: Context, report: Report): Promise<Answer> {
  const bound = await bindSession(ctx, report);
  if (!("id" in bound)) return bound;
  const { moment, surroundings, spooledAt } = report;
  if ((moment === "start" || moment === "pre-compact") && !surroundings && !spooledAt)
    return { needs: "surroundings" };
  if (await lacksTranscript(ctx, bound, report)) return { needs: "transcript" };

  if (isRoutine(bound, report, ctx.now())) {
    const told = report.mute ? {} : await answer(ctx, bound, report);
    // The agent is waiting, so its presence is written once the answer is out, unless a receipt is to follow.
    if (told.telling) await noteHeard(ctx, bound, report);
    else if (!told.needs)
      inBackground(
        "note a session's presence",
        nextTurn().then(() => noteHeard(ctx, bound, report)),
      );
    return told;
  }
  if (moment === "stop" && !spooledAt && !report.mute) {
    // While its answer is being built the turn may yet go on, and the session must not be woken.
    const session = await noteHeard(ctx, bound, { ...report, moment: "tool" });
    const told = await answer(ctx, session, report);
    if (!told.needs) await noteHeard(ctx, session, { ...report, surroundings: undefined });
    return told;
  }
  const session = await noteHeard(ctx, bound, report);
  if (spooledAt || report.mute) return {};
  if (moment === "pre-compact")
    inBackground(
      "read GitHub ahead",
      fetchAhead(ctx, { seatId: session.seatId, sessionId: session.externalId }),
    );
  if (moment === "pre-compact") await keepConversation(ctx, session.id);
  return ["start", "prompt", "tool", "stop"].includes(moment) ? answer(ctx, session, report) : {};
}

export const reportHook = defineOperation({
  name: "hooks.report",
  summary: "What `watchbill hook` sends at each moment of a session. The answer says what to tell the model.",
  allow: ["machine", "seat"],
  input: reportSchema,
  output: answerSchema,
  async run(ctx, report) {
    const told = await hear(ctx, await correctHookReport(ctx, report));
    // A hook that has had one answer waits longer for the next, so a store that is stuck must hold up the first.
    if (told.needs) await ctx.store.write(async () => {});
    // After the answer, which holds the mail that the wake was for.
    else if (report.wakeId) await noteWakeHeard(ctx, report, report.wakeId);
    return told;
  },
});
