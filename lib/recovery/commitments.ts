import type { LiveAnswer, RefFacts } from "@/lib/github/model";
import type { Pledge } from "./evidence";
import { isPassing } from "./lane";
import { isOpen } from "./text/describe";
import { distinct, type Mention, mentionsIn, type RefScope } from "./text/mentions";
import { isAfter } from "./text/time";

/** Allows for GitHub's clock, which also counts in whole seconds. */
const SKEW_MS = 60_000;
const CONDITION = /\b(?:after|once|when|whenever|as soon as|if)\s(?:\S+\s){0,3}\S*$/i;

export type Terms = Pick<Pledge, "kind" | "text" | "ref" | "endsWith" | "at">;
type Knowledge = RefScope & { live: Pick<LiveAnswer, "refs"> };

/** Closed without merging, as not planned, as a duplicate or for no stated reason is not done. */
function isDone({ state, type, stateReason }: RefFacts): boolean {
  return (
    state === "merged" || (state === "closed" && type === "issue" && /^completed$/i.test(stateReason ?? ""))
  );
}

function closedSince({ closedAt }: RefFacts, at: Date): boolean {
  return closedAt !== null && isAfter(closedAt, new Date(at.getTime() - SKEW_MS));
}

function mentionsOf(ref: string, { text }: Terms, scope: RefScope): Mention[] {
  return mentionsIn(text, [], scope).filter((each) => each.ref === ref);
}

/** "I'll rebase once #12 is in" falls due when #12 is done. A declared ref is taken at its author's word. */
function waitsFor(ref: string, pledge: Terms, scope: RefScope): boolean {
  const isCondition = ({ before, blocks }: Mention): boolean => blocks !== null || CONDITION.test(before);
  return pledge.endsWith !== null && mentionsOf(ref, pledge, scope).some(isCondition);
}

/** What was promised about finished work, such as a write-up, is still owed. */
function isFulfilled(ref: string, pledge: Terms, known: Knowledge): boolean {
  const facts = known.live.refs.get(ref)?.value;
  return !!facts && isDone(facts) && closedSince(facts, pledge.at) && !waitsFor(ref, pledge, known);
}

/** A session keeps its lane after the merge, and a promise made then about something else must not end with it. */
function lostItsLane(lane: string, pledge: Terms, known: Knowledge): boolean {
  const facts = known.live.refs.get(lane)?.value;
  if (!facts || isOpen(facts) || waitsFor(lane, pledge, known)) return false;
  const isAboutIt = mentionsOf(lane, pledge, known).some((each) => !isPassing([each]));
  return isAboutIt || facts.closedAt === null || closedSince(facts, pledge.at);
}

/** The refs whose state can end it. */
export function refsDeciding({ ref, endsWith }: Terms): string[] {
  return distinct([ref, endsWith]);
}

/** The ref with which a commitment has ended, or null while it stands. An unknown state ends nothing. */
export function endingOf(pledge: Terms, known: Knowledge): string | null {
  const { kind, ref, endsWith } = pledge;
  // A task is finished by its assignee.
  if (kind === "task") return null;
  if (ref && isFulfilled(ref, pledge, known)) return ref;
  return endsWith && lostItsLane(endsWith, pledge, known) ? endsWith : null;
}
