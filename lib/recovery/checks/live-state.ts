import { plural } from "@/lib/core/text";
import { entry, type Rank } from "../brief/entry";
import type { Result } from "../check";
import type { Item } from "../items";
import type { Situation } from "../situation";
import type { Change } from "../stale/change";
import { ageOf, isOpen, stateOf } from "../text/describe";
import { distinct } from "../text/mentions";
import { inline, line, list, word } from "../text/quote";
import { ago } from "../text/time";
import { checkoutEntries, describeCheckout } from "./checkout";
import { commentEntries } from "./comments";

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

/** Beyond these, the state of the agent's other open work waits for the handover. */
const FIRST_ITEMS = 8;

function rankOf({ role, name }: Item, place: number, changes: readonly Change[]): Rank {
  if (role === "lane") return "essential";
  // Its state has been told, and only its title is new.
  if (changes.some(({ ref, kind }) => ref === name && (kind === "ended" || kind === "unblocked")))
    return "detail";
  return place < FIRST_ITEMS ? "essential" : role === "recent" ? "detail" : "useful";
}

function isEssential({ role }: Item): boolean {
  return role === "lane" || role === "essential";
}

function isWorthTelling(item: Item): boolean {
  if (isEssential(item)) return true;
  if (item.role === "recent") return item.value !== null;
  return item.value ? isOpen(item.value) : item.failure !== null && item.failure.cause !== "not-found";
}

export function toldItems({ items }: Situation): Item[] {
  return items.filter(isWorthTelling);
}

export function checkLiveState(situation: Situation, changes: readonly Change[]): Result {
  const { now } = situation;
  const items = toldItems(situation);
  const checkout = describeCheckout(situation, true);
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
    ...told.map(
      (item) =>
        `${item.name} ${item.value ? stateOf(item.value, now) : "has no pull request"}${ageOf(item, now)}`,
    ),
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
        .map((item, place) => entry("live", rankOf(item, place, changes), `- ${describe(item, now)}`)),
      ...commentEntries(situation),
      ...checkoutEntries(situation),
    ],
  };
}
