import { groupBy } from "@/lib/core/group";
import type { Reader } from "@/lib/db/types";
import { rosterSessions } from "@/lib/seats/live-sessions";
import { seatPresence } from "@/lib/seats/presence";
import { type Claim, currentClaims } from "./claims";
import { type Editor, readEditors, standingEdits } from "./edits";
import { type KnownLanes, knownLanes } from "./github";
import { groupByLane, type Holding, type LaneGroup } from "./groups";
import { covers, isHeld } from "./in-force";
import { namesOf, placed } from "./names";

export interface SurveyedSeat {
  id: string;
  name: string;
  host: string;
  connectedAt: Date | null;
}

/** Who is on what, across the team. */
export interface Survey {
  seats: Map<string, SurveyedSeat>;
  claims: Claim[];
  editors: Editor[];
  known: KnownLanes;
  groups: LaneGroup[];
}

/** A transcript's lane counts once the session has changed a file for it. */
function worked(editor: Editor, claims: readonly Claim[], seat: SurveyedSeat): Omit<Holding, "names">[] {
  const ofLane = standingEdits(editor, claims).filter(({ lane }) => lane && covers(lane, editor));
  const [first] = ofLane;
  const lane = ofLane.at(-1)?.lane;
  if (!first || !lane) return [];
  const checkout = { place: `${seat.host}:${editor.checkoutDir}`, lastActiveAt: editor.lastActivityAt };
  const { projectId } = editor;
  return [
    { seat, lane: { ...lane, projectId }, since: new Date(first.at), claim: null, live: true, checkout },
  ];
}

export async function surveyLanes(db: Reader, now: Date): Promise<Survey> {
  const claims = await currentClaims(db);
  const editors = await readEditors(db, now);
  const held = claims.filter(isHeld);
  const rows =
    claims.length + editors.length > 0
      ? await db.seat.findMany({ select: { id: true, name: true, host: true, connectedAt: true } })
      : [];
  const seats = new Map(rows.map((seat) => [seat.id, seat]));
  const sessions = held.length > 0 ? await rosterSessions(db, now) : null;
  const claimsBySeat = groupBy(claims, ({ seatId }) => seatId);

  const claimed = held.flatMap((claim) => {
    const seat = seats.get(claim.seatId);
    if (!seat) return [];
    const since = claim.claimedAt;
    const heard = seat.connectedAt && seat.connectedAt > since ? seat.connectedAt : since;
    const live = seatPresence(sessions?.get(seat.id) ?? [], heard, now) !== "offline";
    return { seat, lane: placed(claim), since, claim, live, checkout: null };
  });
  const derived = editors.flatMap((editor) => {
    const seat = seats.get(editor.seatId);
    return seat ? worked(editor, claimsBySeat.get(seat.id) ?? [], seat) : [];
  });
  const all = [...claimed.reverse(), ...derived];
  const known = await knownLanes(
    db,
    all.map(({ lane }) => lane),
  );
  const holdings = all
    .filter(({ lane, since, claim }) => !known.isDone(lane, claim || !lane.laneNumber ? since : new Date(0)))
    .map((holding) => ({ ...holding, names: namesOf(holding.lane, known.factsOf) }));
  return { seats, claims, editors, known, groups: groupByLane(holdings) };
}
