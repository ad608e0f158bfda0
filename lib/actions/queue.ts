import type { Action } from "@/lib/db/types";

type Queued = Pick<Action, "kind" | "mode" | "state">;

/** It reaches its agent as a recovery brief, where the others come as an instruction. */
export function isBriefed({ kind, mode }: Queued): boolean {
  return kind === "recover" || (kind === "delegate" && (mode ?? "seat") === "seat");
}

export function isInstructed({ kind, mode }: Queued): boolean {
  return kind === "refresh" || kind === "checkpoint" || (kind === "delegate" && mode === "subagent");
}

export interface Queue<Item> {
  /** What the session can be given now, in order. */
  ahead: Item[];
  /** The first compaction that can take place, behind which all else waits. */
  compaction: Item | null;
}

/** `open` is one session's, oldest first. A compaction that cannot be carried out holds nothing up. */
export function splitAtCompaction<Item extends Queued>(
  open: readonly Item[],
  canCompact: boolean,
): Queue<Item> {
  const at = open.findIndex(({ kind, state }) => kind === "compact" && (canCompact || state === "delivered"));
  const before = at < 0 ? open : open.slice(0, at);
  return {
    ahead: before.filter(({ kind, state }) => state === "queued" && kind !== "compact"),
    compaction: open[at] ?? null,
  };
}
