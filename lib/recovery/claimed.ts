import { type Entry, entry } from "./brief/entry";
import type { GivenUp, Lane } from "./evidence";
import type { Item } from "./items";
import type { Situation } from "./situation";
import type { Change } from "./stale/change";
import { mentionsOf } from "./statements";
import { laneName } from "./text/describe";
import { distinct } from "./text/mentions";
import { list, word } from "./text/quote";
import { clock } from "./text/time";

function isIt({ lane: gone }: GivenUp, lane: Lane): boolean {
  return gone.ref && lane.ref ? gone.ref === lane.ref : gone.branch !== null && gone.branch === lane.branch;
}

/** The release or hand-over that ended the work which the agent's own record stops in. */
export function partingOf({ claims, lane, items, statements: [newest] }: Situation): GivenUp | null {
  if (!claims || (lane && claims.claimed?.lane.ref === lane.ref)) return null;
  if (!lane) return claims.givenUp.find(({ at, to }) => to && (!newest || newest.at <= at)) ?? null;
  const linked = items.filter(({ role }) => role === "lane").map(({ name }) => name);
  return claims.givenUp.find((gone) => isIt(gone, lane) || linked.includes(gone.lane.ref ?? "")) ?? null;
}

export function describeParting({ lane, to }: GivenUp): string {
  return `The lane ${laneName(lane)} was ${to ? `handed to ${word(`@${to}`)}` : "released"}`;
}

/** What is left to choose a next step from. */
export function withoutGivenUp(situation: Situation): Situation {
  const { claims, items, openCommitments } = situation;
  if (!claims?.givenUp.length) return situation;
  const parted = partingOf(situation) !== null;
  const refs = claims.givenUp.map(({ lane }) => lane.ref);
  const isGone = ({ name, role, value }: Item): boolean =>
    role === "lane"
      ? parted
      : [name, ...(value?.closes ?? []).map(({ ref }) => ref.toLowerCase())].some((ref) =>
          refs.includes(ref),
        );
  const gone = distinct([...refs, ...items.filter(isGone).map(({ name }) => name)]);
  return {
    ...situation,
    lane: parted ? null : situation.lane,
    items: items.filter((item) => !isGone(item)),
    openCommitments: openCommitments.filter(({ ref, endsWith }) => !gone.includes(ref ?? endsWith ?? "")),
  };
}

export function laneChanges(situation: Situation): Change[] {
  const { claims, statements, now } = situation;
  if (!claims) return [];
  const parting = partingOf(situation);
  const believed = claims.givenUp.filter(
    (gone) =>
      gone === parting || (gone.lane.ref && mentionsOf(statements.slice(0, 3), gone.lane.ref).length > 0),
  );
  return distinct([
    ...believed.map((gone) => `${describeParting(gone)} at ${clock(gone.at, now)}, and is no longer yours.`),
    ...claims.collisions.map(
      ({ lane, rivals }) => `You are not alone on ${word(lane)}: lane collision with ${rivals}.`,
    ),
  ]).map((text) => ({ kind: "lane", ref: null, text }));
}

export function claimEntries({ claims }: Situation): Entry[] {
  if (!claims?.held.length) return [];
  const text = `- You have claimed ${list(claims.held.map(laneName), 5)}. release_lane gives a lane up.`;
  return [entry("turns", "essential", text)];
}

/** For a claimed lane of which the agent's turns say nothing yet, so that their plan is for other work. */
export function planOfClaim({ claims, lane, statements }: Situation): string | null {
  const claimed = claims?.claimed;
  if (!claimed || !lane || laneName(claimed.lane) !== laneName(lane)) return null;
  const [newest] = statements;
  const begun = newest && (newest.at > claimed.at || newest.mentions.some(({ ref }) => ref === lane.ref));
  if (claimed.from && !begun)
    return `${word(`@${claimed.from}`)} handed it to you, with the checkpoint in ${claimed.messageId}.`;
  return newest ? null : "You claimed it.";
}
