import type { Collision } from "@/lib/db/types";
import type { Lane } from "@/lib/ingest/fold/lane";
import type { Claim } from "./claims";
import { seatIdsOf } from "./collisions";
import type { Holding } from "./groups";
import { isHeld } from "./in-force";
import type { ClaimView, CollisionView, HolderView } from "./views";

const HANDED_SHOWN_MS = 7 * 24 * 60 * 60_000;

export function laneFields({
  laneRepo: repo,
  laneNumber: number,
  laneBranch: branch,
}: Lane): Pick<ClaimView, "lane" | "repo" | "number" | "branch"> {
  return { lane: number ? `${repo}#${number}` : (branch ?? ""), repo, number, branch };
}

export function presentHolder({ seat, claim, live, since }: Holding): HolderView {
  const by = claim ? "claim" : "edits";
  return { seat: seat.name, by, live, since: since.toISOString(), from: claim?.from?.name ?? null };
}

export function presentCollision(
  row: Collision,
  seats: ReadonlyMap<string, { name: string }>,
): CollisionView {
  const names = seatIdsOf(row).flatMap((id) => seats.get(id)?.name ?? []);
  return { id: row.id, ...laneFields(row), seats: names, since: row.since.toISOString() };
}

/** What a seat holds, and what it has handed on lately. A lane with several names is handed over once. */
export function presentClaims(claims: readonly Claim[], now: Date): ClaimView[] {
  const handed = claims.filter(({ to, endedAt }) => to && now.getTime() - Number(endedAt) < HANDED_SHOWN_MS);
  const once = handed.filter((claim) => claim === handed.find(({ actionId }) => actionId === claim.actionId));
  return [...claims.filter(isHeld), ...once].map((claim) => ({
    ...laneFields(claim),
    state: claim.to ? "handed-over" : "held",
    from: claim.from?.name ?? null,
    to: claim.to?.name ?? null,
    actionId: claim.actionId,
    at: (claim.endedAt ?? claim.claimedAt).toISOString(),
  }));
}
