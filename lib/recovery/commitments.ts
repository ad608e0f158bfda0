import type { Evidence, Pledge } from "./evidence";
import { isPassing } from "./lane";
import { isOpen } from "./text/describe";
import { mentionsIn } from "./text/mentions";
import { isAfter } from "./text/time";

/** Allows for GitHub's clock, which also counts in whole seconds. */
const SKEW_MS = 60_000;

/** A session keeps its lane after the merge, and a promise made then about something else must not end with it. */
export function hasEnded({ endsWith, at, text }: Pledge, evidence: Evidence): boolean {
  const facts = endsWith ? evidence.live.refs.get(endsWith)?.value : null;
  if (!facts || isOpen(facts)) return false;
  const isAboutIt = mentionsIn(text, [], evidence).some(
    (each) => each.ref === endsWith && !isPassing([each]),
  );
  return isAboutIt || facts.closedAt === null || isAfter(facts.closedAt, new Date(at.getTime() - SKEW_MS));
}
