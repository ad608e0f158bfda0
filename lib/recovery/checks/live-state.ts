import { plural } from "@/lib/core/text";
import { type Entry, entry, type Rank } from "../brief/entry";
import type { Result } from "../check";
import { type Item, isKnown } from "../items";
import type { Situation } from "../situation";
import type { Change } from "../stale/change";
import { ageOf, isOpen, stateOf } from "../text/describe";
import { distinct } from "../text/mentions";
import { inline, line, list, word } from "../text/quote";
import { ago, clock, isAfter } from "../text/time";

const RANKS: Record<Item["role"], Rank> = {
  lane: "essential",
  essential: "useful",
  sibling: "useful",
  recent: "detail",
};
const MAX_FINDINGS = 25;

function describe(item: Item, now: Date): string {
  const { name, value, failure, role } = item;
  if (!value)
    return failure
      ? `${name} could not be checked (${failure.cause.replaceAll("-", " ")})`
      : `${name} has no pull request`;
  const moved = value.ref.toLowerCase() === name ? "" : ` (now ${word(value.ref)})`;
  const kind = `${value.type === "issue" ? "issue" : "pull request"}${role === "sibling" ? " in another repository" : ""}`;
  return `${name}${moved}, ${kind} ${inline(value.title, 80)}: ${stateOf(value, now)}${ageOf(item, now)}`;
}

function commentEntries({ items, handover, statements, now }: Situation): Entry[] {
  const since = handover?.sentAt ?? statements[0]?.at;
  return items.filter(isKnown).flatMap(({ name, role, value }) => {
    // A review that asks for changes holds until it is answered, however old it is.
    const matters = (at: string): boolean =>
      value.review === "changes-requested" || !since || isAfter(at, since);
    return (role === "lane" ? value.comments : [])
      .filter(({ at, body }) => body.trim() && matters(at))
      .slice(-3)
      .map(({ author, at, body }) =>
        entry("live", "useful", `- ${word(author)} on ${name}, ${clock(at, now)}: ${inline(body, 320)}`),
      );
  });
}

function describeCheckout({ checkout, now }: Situation): string | null {
  if (!checkout?.report || !checkout.at) return null;
  const { exists, git } = checkout.report;
  const place = `Checkout ${word(checkout.dir)}, as reported ${ago(checkout.at, now)}`;
  if (!exists) return `${place}: the folder is gone`;
  if (!git) return null;
  const [commit] = git.recentCommits;
  const uncommitted =
    git.uncommitted.length > 0 ? `uncommitted: ${list(git.uncommitted.map(word), 6)}` : "nothing uncommitted";
  const last = commit ? `; last commit ${word(commit.sha.slice(0, 7))} ${inline(commit.subject, 80)}` : "";
  return `${place}: on ${git.branch ? word(git.branch) : "a detached head"}; ${uncommitted}${last}`;
}

function isEssential({ role }: Item): boolean {
  return role === "lane" || role === "essential";
}

function isWorthTelling(item: Item): boolean {
  if (isEssential(item)) return true;
  if (item.role === "recent") return item.value !== null;
  return item.value ? isOpen(item.value) : item.failure !== null && item.failure.cause !== "not-found";
}

export function checkLiveState(situation: Situation, changes: readonly Change[]): Result {
  const { now } = situation;
  const items = situation.items.filter(isWorthTelling);
  const checkout = describeCheckout(situation);
  if (items.length === 0 && !checkout) return { status: "empty", summary: "nothing on GitHub to verify" };

  const unverified = items.filter((item) => isEssential(item) && item.failure);
  const failures = unverified.flatMap(({ failure }) => failure ?? []);
  const verified = items.filter(({ failure }) => !failure);
  const told = verified.slice(0, 3);
  const summary = [
    failures[0] &&
      `could not check ${list(
        unverified.map(({ name }) => name),
        4,
      )}: ${line(failures[0].message, 200).replace(/\.$/, "")}`,
    ...told.map(({ name, value }) => `${name} ${value ? stateOf(value, now) : "has no pull request"}`),
    ...changes
      .filter(({ kind }) => kind === "unblocked")
      .slice(0, 2)
      .map(({ text }) => text.replace(/\.$/, "")),
    verified.length > told.length && `${plural(verified.length - told.length, "more ref")} verified`,
    checkout && `checkout reported ${ago(situation.checkout?.at ?? now, now)}`,
  ].filter(Boolean);
  return {
    status: unverified.length > 0 ? "failed" : "ok",
    summary: summary.join("; ") || "no ref of the lane to verify",
    findings: [
      ...changes.filter(({ kind }) => kind !== "redirect").map(({ text }) => `No longer true: ${text}`),
      ...items.map((item) => describe(item, now)),
      ...(checkout ? [checkout] : []),
    ].slice(0, MAX_FINDINGS),
    remedy:
      distinct(failures.map(({ remedy }) => line(remedy, 200)))
        .slice(0, 2)
        .join(" ") || undefined,
    entries: [
      // What could not be checked at all is named under "Not verified".
      ...items
        .filter((item) => item.value || !unverified.includes(item))
        .map((item) => entry("live", RANKS[item.role], `- ${describe(item, now)}`)),
      ...commentEntries(situation),
      ...(checkout ? [entry("live", "useful", `- ${checkout}`)] : []),
    ],
  };
}
