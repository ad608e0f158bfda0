import { asSystem, type Runtime } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import { postMessage } from "@/lib/mail/post";
import { recordMailChange } from "@/lib/mail/read-state";
import { inline, list, word } from "@/lib/recovery/text/quote";
import type { Holding, LaneGroup } from "./groups";
import { labelOf, type PlacedLane } from "./names";
import { COLLISION_TAG, SAME_FILE_TAG } from "./tags";

const MAX_NAMED = 10;

/** A branch's name is somebody's text, in a message that is Watchbill's. */
function quoted(lane: PlacedLane): string {
  return labelOf({ ...lane, laneBranch: lane.laneBranch && word(lane.laneBranch) });
}

function standing({ seat, claim, lane }: Holding): string {
  return `- @${seat.name} ${claim ? "has claimed" : "is editing files for"} ${quoted(lane)}`;
}

/** Returns the message's number. */
export async function tellCollision(tx: Tx, ctx: Runtime, group: LaneGroup, to: Holding): Promise<number> {
  const others = group.colliding.filter((each) => each !== to);
  const names = list(
    others.map(({ seat }) => `@${seat.name}`),
    3,
  );
  const first = group.colliding[0] === to ? "You were" : `@${group.colliding[0]?.seat.name} was`;
  const { seq } = await postMessage(tx, asSystem(ctx), {
    to: to.seat.id,
    subject: `Lane collision with ${names} on ${quoted(to.lane)}`,
    body: [
      `You are not alone on this lane:\n${others.slice(0, MAX_NAMED).map(standing).join("\n")}`,
      `${first} on it first. Agree by mail who keeps it. Whoever leaves calls release_lane, which clears the collision.`,
    ].join("\n\n"),
    tags: [COLLISION_TAG],
  });
  return seq;
}

/** A warning that no longer holds must not be the first thing in a brief, nor wake anybody. False if it was read. */
export async function withdrawNotice(
  tx: Tx,
  ctx: Runtime,
  seatId: string,
  messageSeq: number,
): Promise<boolean> {
  const { count } = await tx.delivery.updateMany({
    where: { recipientId: seatId, messageSeq, readAt: null, archivedAt: null },
    data: { archivedAt: ctx.now(), wakeAt: null },
  });
  if (count > 0) await recordMailChange(tx, asSystem(ctx), [seatId], []);
  return count > 0;
}

export interface SharedFile {
  path: string;
  others: string[];
}

export async function tellSharedFiles(
  tx: Tx,
  ctx: Runtime,
  seatId: string,
  files: readonly SharedFile[],
): Promise<void> {
  const at = (names: readonly string[]): string =>
    list(
      [...new Set(names)].map((name) => `@${name}`),
      3,
    );
  const lines = files.map(({ path, others }) => `- ${inline(path, 200)}: ${at(others)}`);
  await postMessage(tx, asSystem(ctx), {
    to: seatId,
    subject: `FYI: ${files.length > 1 ? "files" : "a file"} you edited, also edited by ${at(files.flatMap(({ others }) => others))}`,
    body: `${lines.join("\n")}\n\nNo action is needed. Expect to merge with their changes.`,
    priority: "low",
    wakeSuppressed: true,
    tags: [SAME_FILE_TAG],
  });
}

export async function tellReleased(
  tx: Tx,
  ctx: Runtime,
  seatId: string,
  lane: PlacedLane,
  by: string,
): Promise<void> {
  await postMessage(tx, asSystem(ctx), {
    to: seatId,
    subject: `${word(by)} has released you from ${quoted(lane)}`,
    body: `Stop work on ${quoted(lane)}. It is no longer your lane.`,
    wakeSuppressed: true,
  });
}
