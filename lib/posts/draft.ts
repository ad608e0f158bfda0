import { recordChange } from "@/lib/changes/record";
import type { CheckpointView } from "@/lib/checkpoints/views";
import type { Runtime } from "@/lib/core/context";
import { toJson } from "@/lib/db/json";
import type { Reader, Tx } from "@/lib/db/types";
import { readEntries } from "@/lib/github/cache";
import type { Ref } from "@/lib/github/model";
import { parseRef } from "@/lib/github/refs";
import { branchTarget } from "@/lib/github/targets";
import type { Lane } from "@/lib/ingest/fold/lane";
import { laneOfSession } from "@/lib/lanes/claims";
import { assessmentOf } from "@/lib/seats/seat-health";
import { composeBody, composeText } from "./compose";
import { replacePosts, type Step, stepsOf } from "./rows";
import { writingEnabled } from "./writing";

/** A lane that is a branch stands for its pull request, once GitHub has shown an open one. */
async function refOfLane(db: Reader, { laneRepo, laneNumber, laneBranch }: Lane): Promise<Ref | null> {
  if (!laneRepo) return null;
  if (laneNumber) return { repo: laneRepo.toLowerCase(), number: laneNumber };
  if (!laneBranch) return null;
  const target = branchTarget(laneRepo, laneBranch);
  const pull = (await readEntries(db, [target])).get(target.key)?.reading.value;
  const isOpen = pull && "ref" in pull && (pull.state === "open" || pull.state === "draft");
  return isOpen ? parseRef(pull.ref, null) : null;
}

async function mayBeLabelled(db: Reader, ref: Ref): Promise<boolean> {
  const last = await db.githubPost.findFirst({
    where: { ...ref, approvedAt: { not: null } },
    orderBy: { seq: "desc" },
    select: { steps: true },
  });
  return (last ? stepsOf(last) : []).some(
    ({ kind, state }) => kind === "label" || (kind === "unlabel" && ["pending", "failed"].includes(state)),
  );
}

async function planSteps(db: Reader, ref: Ref, partial: boolean): Promise<Step[]> {
  const kinds: Step["kind"][] = ["comment"];
  if (partial) kinds.push("label", "project");
  else if (await mayBeLabelled(db, ref)) kinds.push("unlabel");
  return kinds.map((kind) => ({ kind, state: "pending", detail: null }));
}

/** Called in the transaction that saves a checkpoint. `sessionId` is the harness's id. It sends nothing. */
export async function draftPost(
  tx: Tx,
  ctx: Runtime,
  { seatId, sessionId }: { seatId: string; sessionId: string | null },
  checkpoint: CheckpointView,
): Promise<void> {
  if (!(await writingEnabled(tx))) return;
  const session = sessionId ? await tx.session.findFirst({ where: { seatId, externalId: sessionId } }) : null;
  const inForce = await laneOfSession(tx, seatId, session, ctx.now());
  const ref = inForce && (await refOfLane(tx, inForce.lane));
  if (!ref) return;

  const seat = await tx.seat.findUniqueOrThrow({ where: { id: seatId } });
  const partial = session !== null && assessmentOf(session)?.level === "red";
  const { origin, createdAt: at } = checkpoint;
  const heading = { seat: seat.name, origin, at, partial, edited: false };
  const text = composeText(heading, checkpoint, session?.checkoutDir ?? session?.cwd ?? seat.dir);
  await replacePosts(tx, ctx, ref, ["draft"]);
  await tx.githubPost.create({
    data: {
      ...ref,
      checkpointId: checkpoint.id,
      state: "draft",
      text,
      body: composeBody(heading, text),
      steps: toJson(await planSteps(tx, ref, partial)),
      failures: 0,
      dueAt: ctx.now(),
      createdAt: ctx.now(),
    },
    select: { id: true },
  });
  await recordChange(tx, ctx, "post", seatId);
}
