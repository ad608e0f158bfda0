import { plural } from "@/lib/core/text";
import type { Reading, RefFacts } from "@/lib/github/model";
import type { Lane, Pledge } from "../evidence";
import { inline, list, word } from "./quote";
import { ago, clock } from "./time";

export function isOpen({ state }: Pick<RefFacts, "state">): boolean {
  return state === "open" || state === "draft";
}

export function laneName({ ref, branch }: Lane): string {
  return ref ?? `branch ${word(branch ?? "")}`;
}

export function pledgeName({ kind, to }: Pledge): string {
  return `${kind} ${kind === "task" ? "from" : "to"} ${word(to)}`;
}

export function people(logins: readonly string[]): string {
  return list(logins.map(word), 3) || "nobody";
}

export function closing({ closedAt, closedBy }: Pick<RefFacts, "closedAt" | "closedBy">, now: Date): string {
  const closer = closedBy?.includes("#") ? word(closedBy) : `commit ${word(closedBy?.slice(0, 7) ?? "")}`;
  return (closedAt ? ` at ${clock(closedAt, now)}` : "") + (closedBy ? ` by ${closer}` : "");
}

/** Closed does not mean done, so the reason is given. */
export function ending(facts: RefFacts, now: Date): string {
  if (facts.state === "merged") return `merged${closing({ ...facts, closedBy: null }, now)}`;
  const reason = facts.stateReason?.toLowerCase().replaceAll("_", " ");
  const unfinished = reason && reason !== "completed" ? ` as ${reason}` : "";
  return `closed${facts.type === "pull-request" ? " without merging" : unfinished}${closing(facts, now)}`;
}

export function failingChecks({ ci }: RefFacts): string {
  const named = (ci?.notPassing ?? []).map(
    ({ name, conclusion }) => `${inline(name, 60)} ${conclusion.replaceAll("_", " ")}`,
  );
  return named.length > 0 ? list(named, 3) : "checks not named";
}

const REVIEW = {
  approved: "approved",
  "changes-requested": "changes requested",
  required: "awaiting review",
  none: "no review yet",
  unknown: "review unknown",
};

function ciOf(facts: RefFacts): string | null {
  if (!facts.ci) return null;
  const { state, total } = facts.ci;
  if (state === "failing") return `CI red (${failingChecks(facts)})`;
  if (state === "passing") return `CI green (${plural(total, "check")})`;
  return state === "none" ? "no CI" : `CI ${state}`;
}

export function stateOf(facts: RefFacts, now: Date): string {
  if (!isOpen(facts)) return ending(facts, now);
  const blockers = (facts.blockers ?? []).filter(({ open }) => open).map(({ ref }) => ref);
  return [
    facts.state,
    ciOf(facts),
    facts.review && REVIEW[facts.review],
    facts.mergeable === "conflicting" && "has conflicts",
    facts.assignees.length > 0 && `assigned to ${people(facts.assignees)}`,
    blockers.length > 0 && `blocked by ${list(blockers, 3)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** Empty for a reading that is current. */
export function ageOf({ failure, cached, readAt }: Reading<unknown>, now: Date): string {
  return (failure || cached) && readAt ? ` (as last read, ${ago(readAt, now)})` : "";
}

export function withoutAge(text: string): string {
  return text.replace(/ \(as last read, [^()]{1,30}\)/g, "");
}
