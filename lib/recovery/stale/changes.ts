import { laneChanges } from "../claimed";
import { directionOf } from "../direction";
import { isKnown } from "../items";
import type { Situation } from "../situation";
import { sideStatementsOf } from "../statements";
import { list, word } from "../text/quote";
import { clock } from "../text/time";
import { blockerChanges } from "./blockers";
import { beliefsOf, type Change } from "./change";
import { corrections } from "./corrections";
import { refChanges } from "./refs";

function redirected({ redirects, sorted, now }: Situation): Change[] {
  // Each is quoted just below.
  return redirects.slice(0, 3).map((redirect) => {
    const { mail, reason } = redirect;
    const read = sorted.includes(redirect) ? "" : ", which you have read";
    const text = `${word(`@${mail.from}`)} ${reason} in ${mail.id} of ${clock(mail.sentAt, now)}${read}.`;
    return { kind: "redirect", ref: null, text };
  });
}

function onGithub(situation: Situation): Change[] {
  const { now } = situation;
  const statements = [...situation.statements, ...sideStatementsOf(situation)];
  const items = situation.items.filter(isKnown);
  const blockers = blockerChanges(items, statements, now);
  const changes = items
    .filter(({ name }) => !blockers.some(({ kind, ref }) => kind === "unblocked" && ref === name))
    .flatMap((item) =>
      refChanges({ item, beliefs: beliefsOf(statements, item.name), evidence: situation, now }),
    );
  const ofLane = changes.filter(({ ref }) => items.some(({ name, role }) => name === ref && role === "lane"));
  return [...ofLane, ...blockers, ...changes.filter((change) => !ofLane.includes(change))];
}

function inPlace(situation: Situation): Change[] {
  const { checkout, sessionLane, statements } = situation;
  const { files, since } = directionOf(situation);
  const changed = files.filter((file) => file.changed).map(({ path }) => word(path));
  const branch = checkout?.report?.git?.branch;
  const reportedLater = checkout?.at && statements[0] && checkout.at >= statements[0].at;
  const moved = reportedLater && branch && sessionLane?.branch && branch !== sessionLane.branch;
  return [
    changed.length > 0 && `${list(changed, 4)} changed since ${since}.`,
    moved && `The checkout is on ${word(branch)}, not on ${word(sessionLane.branch ?? "")}.`,
  ].flatMap((text) => (text ? [{ kind: "place" as const, ref: null, text }] : []));
}

/** What is no longer true, with what bears most on the lane first. */
export function changesOf(situation: Situation): Change[] {
  return [
    ...redirected(situation),
    ...laneChanges(situation),
    ...onGithub(situation),
    ...corrections(situation),
    ...inPlace(situation),
  ];
}
