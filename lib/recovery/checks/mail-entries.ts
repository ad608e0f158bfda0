import type { Entry, Form, Rank, Section } from "../brief/entry";
import { isDelegation } from "../delegation";
import type { Situation } from "../situation";
import type { Change } from "../stale/change";
import { block, inline, word } from "../text/quote";
import { clock } from "../text/time";
import { MAIL_CLASSES, type MailClass, type Sorted } from "../triage/triage";
import { workFileEntries } from "./work-files";

interface Ranks {
  line: Rank;
  body: Rank;
}

/** Beyond these, a class's messages wait until the agent's own work has had its share of the brief. */
const FIRST_OF_CLASS = 4;
const RANKS: Record<MailClass, Ranks> = {
  redirect: { line: "redirect-line", body: "redirect-body" },
  blocker: { line: "essential", body: "urgent-body" },
  collision: { line: "essential", body: "urgent-body" },
  actionable: { line: "essential", body: "request-body" },
  FYI: { line: "background", body: "background-body" },
};
const MIDDLING: Ranks = { line: "detail", body: "background" };
/** A redirect longer than this does not displace the handover. Its deciding sentence is still quoted. */
const LONG_REDIRECT = 3000;
/** Mail on the agent's own work may be a redirect or a correction in words that no rule knows. */
const MAX_BEARING = 6;
const FIRST_BEARING = 3;
const SHORT_BYTES = 600;

/** `bearing` is its place among the mail that bears on the work, or -1. */
function ranksOf({ class: name, mail }: Sorted, place: number, bearing: number): Ranks {
  if (name === "redirect") {
    return mail.body.length > LONG_REDIRECT ? { line: "redirect-line", body: "urgent-body" } : RANKS.redirect;
  }
  if (isDelegation(mail)) return { line: "change", body: "handover" };
  if (bearing >= FIRST_BEARING && (name === "FYI" || name === "actionable"))
    return { line: "useful", body: "useful" };
  if (bearing >= 0)
    return {
      line: "essential",
      body: Buffer.byteLength(mail.body) <= SHORT_BYTES ? "essential" : "urgent-body",
    };
  if (name === "FYI") return !mail.broadcast && place < FIRST_OF_CLASS ? MIDDLING : RANKS.FYI;
  // A task's body is the work itself, so it is as urgent as a blocker's.
  if (mail.taskState === "Submitted") return RANKS.blocker;
  if (place >= FIRST_OF_CLASS) return MIDDLING;
  return place < FIRST_OF_CLASS / 2 ? RANKS[name] : { line: RANKS[name].body, body: RANKS[name].body };
}

function entryOf(section: Section, sorted: Sorted, ranks: Ranks, now: Date): Entry {
  const { mail, reason, sentence } = sorted;
  const named = `- ${sorted.class}: ${mail.id} from ${word(`@${mail.from}`)}`;
  const head = `${named}, ${clock(mail.sentAt, now)}, ${reason}. Subject: ${inline(mail.subject, 120)}`;
  const gist = sentence && sentence !== mail.subject ? ` It says: ${inline(sentence, 200)}` : "";
  const forms: Form[] = [
    { rank: ranks.line, text: `${head}${gist} (body not shown)` },
    { rank: ranks.body, text: `${head}\n${block(mail.body)}`, delivers: mail.seq },
  ];
  if (sorted.class === "redirect") forms.unshift({ rank: "redirect-named", text: named });
  return { section, forms };
}

/** The unread mail by class, then what was read and still matters. */
export function mailEntries(situation: Situation, changes: readonly Change[]): Entry[] {
  const { sorted, sortedRead, redirects, relevance, now } = situation;
  const weightiest = (members: readonly Sorted[]): Sorted[] =>
    members.toSorted((a, b) => relevance.weightOf(b) - relevance.weightOf(a));
  const isQuoted = ({ mail }: Sorted): boolean => changes.some(({ text }) => text.includes(mail.id));
  const bearing = weightiest(
    [...sorted, ...sortedRead].filter(
      (each) =>
        each.class !== "redirect" && !each.mail.taskState && relevance.bearsOnWork(each) && !isQuoted(each),
    ),
  ).slice(0, MAX_BEARING);
  const entries = (section: Section, members: readonly Sorted[]): Entry[] =>
    members.map((each, place) => entryOf(section, each, ranksOf(each, place, bearing.indexOf(each)), now));
  // Weight decides what gets room, but a class is read in the order in which it was sent.
  const asRead = sorted.toSorted(
    (a, b) => MAIL_CLASSES.indexOf(a.class) - MAIL_CLASSES.indexOf(b.class) || a.mail.seq - b.mail.seq,
  );
  const positions = new Map<Sorted | undefined, number>(asRead.map((each, place) => [each, place + 1]));
  return [
    ...MAIL_CLASSES.flatMap((name) => {
      const members = sorted.filter((each) => each.class === name);
      if (name === "redirect") return entries("mail", members);
      const byWeight = weightiest(members);
      return entries("mail", byWeight).map((each, place) => ({
        ...each,
        position: positions.get(byWeight[place]),
      }));
    }),
    ...entries(
      "standing",
      redirects.filter((each) => !sorted.includes(each)),
    ),
    ...entries(
      "read",
      bearing.filter((each) => !sorted.includes(each)),
    ),
    ...workFileEntries(situation.workFiles),
  ];
}
