import { findRefs, formatRef } from "@/lib/github/refs";
import { clausesOf, sentencesOf } from "./wording";

export interface Mention {
  ref: string;
  /** Its clause up to the ref. */
  before: string;
  /** What follows, until another ref becomes the subject. */
  after: string;
  /** A bare `#1` to `#9`, which is as often a list item as a ref. */
  doubtful: boolean;
  /** The ref that it is said to block. Empty when that goes unnamed; null when it is no blocker. */
  blocks: string | null;
}

export interface RefScope {
  repo: string | null;
  enterpriseHost?: string;
}

const MAX_AFTER = 300;
/** Far more than a recovery can verify, and few enough that comparing them with each other stays quick. */
const MAX_MENTIONS = 400;
const COUNTED_BEFORE =
  /\b(?:step|option|item|point|rule|attempt|try|round|priority|number|phase|question|finding|note|idea|approach|shard|run|goal|lesson|problem|reason|case|example|our|my|your)\s#$/i;
const COUNTED_AFTER =
  /^\s(?:priority|cause|reason|rule|goal|concern|problem|thing|risk|suspect|choice|complaint)\b/i;
const BLOCKED_BY =
  /\b(?:blocked (?:by|on)|blockers?(?: is| was)?:?|depends on|waiting (?:on|for)|held up by|gated on|stuck (?:on|behind)|because of|due to|until)\s(?:(?:the|a|fix|for|in|of|issue|pr|ticket|bug)\s){0,4}\S*$/i;
const IS_BLOCKER = /^\W{0,3}(?:blocks|is blocking|is (?:the|my|a|our) blocker)\b/i;
const UNBLOCKED = /(?:\bnot|n't|\bno longer)\s(?:blocked|waiting|stuck)/i;

function locate(clause: string, number: number): { before: string; after: string } {
  const at = Math.max(0, clause.search(new RegExp(`(?<=[#/ ])${number}(?!\\d)`)));
  const end = at + String(number).length;
  return { before: clause.slice(Math.max(0, at - 160), at), after: clause.slice(end, end + MAX_AFTER) };
}

function isCounted(number: number, before: string, after: string): boolean {
  return (
    number < 10 && (COUNTED_BEFORE.test(before) || (/(?:^|\s)#$/.test(before) && COUNTED_AFTER.test(after)))
  );
}

/**
 * The refs in a text with the words around each. `stored` are the refs kept with it: they know the author's
 * repository, and add those that were declared or only appeared in tool calls.
 */
export function mentionsIn(text: string, stored: readonly string[], scope: RefScope): Mention[] {
  const mentions: Mention[] = [];
  const seen = new Set<string>();
  for (const paragraph of text.split(/\n[ \t\r]*\n/)) {
    let subject: Mention | undefined;
    for (const clause of sentencesOf(paragraph).flatMap(clausesOf)) {
      if (mentions.length >= MAX_MENTIONS) break;
      const found = /\d/.test(clause) ? findRefs(clause, scope.repo, scope.enterpriseHost) : [];
      if (found.length === 0 && subject && subject.after.length < MAX_AFTER) {
        subject.after += `, ${clause.slice(0, MAX_AFTER)}`;
      }
      let first = true;
      for (const each of found.slice(0, MAX_MENTIONS - mentions.length)) {
        const named = formatRef(each);
        const ref = stored.includes(named)
          ? named
          : (stored.find((it) => it.endsWith(`#${each.number}`)) ?? named);
        seen.add(ref);
        const { before, after } = locate(clause, each.number);
        if (isCounted(each.number, before, after)) continue;
        const blocking = (BLOCKED_BY.test(before) && !UNBLOCKED.test(before)) || IS_BLOCKER.test(after);
        const mention: Mention = {
          ref,
          before: before.replace(/^.*#\d+/, ""),
          after: after.replace(/#\d.*$/s, ""),
          doubtful: each.number < 10 && /(?<!\b(?:pr|request|issue|ticket) ?|\w)#$/i.test(before),
          blocks: blocking ? (subject && subject.ref !== ref ? subject.ref : "") : null,
        };
        mentions.push(mention);
        if (first && !blocking) subject = mention;
        first = false;
      }
    }
  }
  const unworded = stored.filter((ref) => !seen.has(ref));
  return [
    ...mentions,
    ...unworded.map((ref) => ({ ref, before: "", after: "", doubtful: false, blocks: null })),
  ];
}

export function repoOf(ref: string): string {
  return ref.slice(0, ref.indexOf("#"));
}

export function numberOf(ref: string): number {
  return Number(ref.slice(ref.indexOf("#") + 1));
}

export function distinct<T>(items: Iterable<T | null | undefined>): T[] {
  return [...new Set(items)].filter((item) => item !== null && item !== undefined);
}
