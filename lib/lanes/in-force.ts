import type { LaneClaim, Session } from "@/lib/db/types";
import type { Lane } from "@/lib/ingest/fold/lane";
import { isSameLane, type PlacedLane, placed } from "./names";

export type LaneSession = PlacedLane & Pick<Session, "laneSince">;

export interface LaneInForce<Claim> {
  lane: PlacedLane;
  /** Null when only the transcript shows it. */
  claim: Claim | null;
}

export function isHeld({ state }: Pick<LaneClaim, "state">): boolean {
  return state === "held";
}

/** Another issue on the same branch is other work. */
export function covers(givenUp: Lane, lane: Lane): boolean {
  if (givenUp.laneRepo !== lane.laneRepo) return false;
  if (givenUp.laneNumber && lane.laneNumber) return givenUp.laneNumber === lane.laneNumber;
  return lane.laneBranch !== null && givenUp.laneBranch === lane.laneBranch;
}

/** What its transcript shows, unless the seat has released that or handed it on. */
export function transcriptLane(session: PlacedLane, claims: readonly LaneClaim[]): PlacedLane | null {
  if (!session.laneNumber && !session.laneBranch) return null;
  return claims.some((claim) => !isHeld(claim) && covers(claim, session)) ? null : placed(session);
}

/** Those of the seat's claims that a session works under. */
export function claimsFor<Claim extends LaneClaim>(
  claims: readonly Claim[],
  running: readonly string[],
): Claim[] {
  return claims.filter((claim) => isHeld(claim) && !running.includes(claim.sessionId ?? ""));
}

/** Two accounts of one lane. Where they differ, the later holds. */
function joined(earlier: PlacedLane, later: PlacedLane): PlacedLane {
  return {
    ...placed(later.laneNumber ? later : earlier),
    laneBranch: later.laneBranch ?? earlier.laneBranch,
  };
}

/**
 * The lane that a session is on: the later of what it claimed and what its transcript took up.
 * `claims` are the seat's current ones, newest first, and `running` its other live sessions, whose claims are their own.
 */
export function laneInForce<Claim extends LaneClaim>(
  session: LaneSession | null,
  claims: readonly Claim[],
  running: readonly string[] = [],
): LaneInForce<Claim> | null {
  const shown = session && transcriptLane(session, claims);
  const own = claimsFor(claims, running);
  const [newest] = own;
  if (!newest) return shown && { lane: shown, claim: null };
  if (!shown) return { lane: placed(newest), claim: newest };

  const takenLater = session.laneSince !== null && session.laneSince > newest.claimedAt;
  const matching = (takenLater ? own : [newest]).find((claim) => isSameLane(claim, shown));
  if (matching)
    return { lane: takenLater ? joined(matching, shown) : joined(shown, matching), claim: matching };
  if (!takenLater) return { lane: placed(newest), claim: newest };
  const branchedForIt = !shown.laneNumber && !newest.laneBranch && shown.laneRepo === newest.laneRepo;
  return branchedForIt ? { lane: joined(newest, shown), claim: newest } : { lane: shown, claim: null };
}
