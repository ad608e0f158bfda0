import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import type { Claim } from "./claims";
import { applyCollision, collisionChanges } from "./collisions";
import { hasRetaken } from "./edits";
import { isHeld } from "./in-force";
import { tellUntoldFiles, untoldFiles } from "./shared-files";
import { type Survey, surveyLanes } from "./survey";

const GIVEN_UP_KEPT_MS = 30 * 24 * 60 * 60_000;

/** Claims whose work is done, and lanes given up that no longer need to overrule a transcript. */
function spentClaims({ claims, editors, known }: Survey, now: Date): Claim[] {
  return claims.filter((claim) => {
    if (isHeld(claim)) return known.isDone(claim, claim.claimedAt);
    const retaken = editors.some((editor) => editor.seatId === claim.seatId && hasRetaken(editor, claim));
    return retaken || now.getTime() - Number(claim.endedAt) > GIVEN_UP_KEPT_MS;
  });
}

/** Brings claims and collisions up to date. Called by whatever changes a claim, in its transaction. */
export async function settleLanes(tx: Tx, ctx: Runtime): Promise<Survey> {
  const now = ctx.now();
  let survey = await surveyLanes(tx, now);
  const spent = spentClaims(survey, now);
  for (const claim of spent) {
    const ending = isHeld(claim) ? { state: "done", endedAt: now } : {};
    await tx.laneClaim.update({ where: { seq: claim.seq }, data: { ...ending, current: false } });
    await recordChange(tx, ctx, "seat", claim.seatId);
  }
  if (spent.length > 0) survey = await surveyLanes(tx, now);
  for (const change of await collisionChanges(tx, survey.groups, now)) await applyCollision(tx, ctx, change);
  return survey;
}

/** For what transcripts, GitHub and the clock change. Returns how long it may rest if nothing is written. */
export async function watchLanes(ctx: Runtime): Promise<number> {
  const db = ctx.store.read;
  const now = ctx.now();
  const survey = await surveyLanes(db, now);
  const due = [
    ...spentClaims(survey, now),
    ...(await collisionChanges(db, survey.groups, now)),
    ...(await untoldFiles(db, survey, now)),
  ];
  // Silence ends a collision, but begins none.
  if (due.length === 0) return survey.groups.some(({ colliding }) => colliding.length > 0) ? 0 : Infinity;
  // Worked out again inside, where another server cannot be doing the same.
  await ctx.store.write(async (tx) => {
    await tellUntoldFiles(tx, ctx, await untoldFiles(tx, await settleLanes(tx, ctx), now));
  });
  return 0;
}
