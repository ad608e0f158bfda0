import { COLLISION_TAG, SAME_FILE_TAG } from "@/lib/lanes/tags";
import { isDelegation } from "../delegation";
import type { Mail } from "../evidence";
import { distinct, mentionsIn, type RefScope } from "../text/mentions";
import { affirms, clausesOf, ownWords, sentencesOf, sharedKeywords } from "../text/wording";
import * as cue from "./cues";

/** In order of urgency. */
export const MAIL_CLASSES = ["redirect", "blocker", "collision", "actionable", "FYI"] as const;
export type MailClass = (typeof MAIL_CLASSES)[number];

const END = 8000;

/** The reader's work, by every name that mail may call it. */
export interface Work extends RefScope {
  seat: string;
  refs: readonly string[];
  /** Its branch and the files it edited. */
  names: readonly string[];
  keywords: ReadonlySet<string>;
}

interface Finding {
  class: MailClass;
  reason: string;
  /** The sentence that decided it. */
  sentence: string;
}

export interface Sorted extends Finding, Pick<Reading, "personal" | "namesWork"> {
  mail: Mail;
  /** The refs that it asks the reader to review. */
  reviews: string[];
  /** It tells the reader to leave the present lane. */
  endsLane: boolean;
  /** The refs that a redirect names without ruling them out. */
  pointsTo: string[];
  /** It takes back an earlier instruction. */
  withdraws: boolean;
}

interface Reading {
  mail: Mail;
  work: Work;
  /** Sent to the reader alone, or calls the reader by name. */
  personal: boolean;
  namesWork: boolean;
  clauses: { text: string; sentence: string }[];
}

function refsIn(text: string, { mail, work }: Pick<Reading, "mail" | "work">): string[] {
  const mentions = mentionsIn(text, mail.refs, work).filter(({ before, after }) => before || after);
  return distinct(mentions.map(({ ref }) => ref));
}

function namesWorkIn(text: string, reading: Pick<Reading, "mail" | "work">): boolean {
  const { refs, names } = reading.work;
  return names.some((name) => text.includes(name)) || refsIn(text, reading).some((ref) => refs.includes(ref));
}

/** A sentence that names other work is about that work. One that names none is about whatever the message is. */
function concernsWork(sentence: string, reading: Reading): boolean {
  if (namesWorkIn(sentence, reading)) return true;
  if (refsIn(sentence, reading).length > 0) return reading.personal && /\byour?\b/i.test(sentence);
  if (reading.namesWork) return true;
  return reading.personal && (reading.mail.refs.length === 0 || sharesTopic(sentence, reading));
}

function sharesTopic(text: string, { work }: Reading): boolean {
  return sharedKeywords(text, work.keywords) > 0;
}

function ordersStop(text: string, reading: Reading): boolean {
  return (
    cue.STOP.test(text) ||
    (cue.STOP_NAMED.test(text) && namesWorkIn(text.split(/ and /i)[0] ?? "", reading)) ||
    (cue.STOP_SOMETHING.test(text) &&
      (sharedKeywords(text, reading.work.keywords) > 1 ||
        refsIn(text, reading).some((ref) => reading.work.refs.includes(ref))))
  );
}

function isForReader(sentence: string, reading: Reading): boolean {
  if (reading.personal) return true;
  if (/^\W{0,3}@(?!all|everyone|team)/i.test(sentence)) return false;
  return reading.namesWork || reading.mail.refs.length === 0;
}

function findRedirect(reading: Reading): Finding | null {
  const { mail, clauses } = reading;
  const found = (reason: string, sentence: string): Finding => ({ class: "redirect", reason, sentence });
  const withdraws = reading.personal && clauses.some(({ text }) => cue.WITHDRAWN.test(text));
  const present = clauses.filter(({ sentence }) => !cue.DEFERRED.test(sentence));
  // An order says more than the announcement that often comes before it.
  for (const { text, sentence } of present) {
    const stops = ordersStop(text, reading) && !(cue.UNTIL.test(text) && /merg|ship|land/i.test(text));
    if (stops && isForReader(sentence, reading)) return found("tells you to stop", sentence);
    if (cue.SWITCH.test(text) && isForReader(sentence, reading))
      return found("moves you to other work", sentence);
    if (withdraws && cue.CARRY_ON.test(text)) return found("takes back an earlier instruction", sentence);
  }
  for (const { text, sentence } of present) {
    if (sentence.endsWith("?")) continue;
    if (
      affirms(text, cue.CALLED_OFF) &&
      (concernsWork(sentence, reading) || (sharesTopic(text, reading) && concernsWork(text, reading)))
    ) {
      return found("calls your work off or gives it to another", sentence);
    }
    if (affirms(text, cue.NEW_PLAN) && (reading.personal || reading.namesWork))
      return found("changes the plan", sentence);
  }
  const tagged = mail.tags.some((tag) => /^(?:redirect|lane-override)$/i.test(tag));
  return tagged && isForReader("", reading) ? found("tagged as a redirect", mail.subject) : null;
}

/** A delegated checkpoint speaks of blockers and of its sender's work, and is still a task. */
function findTask({ mail }: Reading): Finding | null {
  const reason = isDelegation(mail) ? "work is delegated to you" : "a task waits for you";
  return mail.taskState === "Submitted" ? { class: "actionable", reason, sentence: "" } : null;
}

/** Watchbill's own notices name files and branches, whose words must not decide their class. */
function findNotice({ mail: { tags, subject } }: Reading): Finding | null {
  if (tags.includes(COLLISION_TAG))
    return { class: "collision", reason: "another seat is on your lane", sentence: subject };
  return tags.includes(SAME_FILE_TAG)
    ? { class: "FYI", reason: "another seat edits the same file", sentence: "" }
    : null;
}

function findBlocker(reading: Reading): Finding | null {
  const found = (reason: string, sentence: string): Finding => ({ class: "blocker", reason, sentence });
  for (const { text, sentence } of reading.clauses) {
    if (affirms(sentence, cue.CLEARED)) continue;
    if (affirms(text, cue.OUTAGE)) return found("something the whole team needs is out", sentence);
    const holds = affirms(text, cue.BLOCKED) || (cue.STOP.test(text) && cue.UNTIL.test(text));
    if (holds && (reading.personal || concernsWork(sentence, reading)))
      return found("says work is held up", sentence);
  }
  return null;
}

function findCollision(reading: Reading): Finding | null {
  const found = (reason: string, sentence: string): Finding => ({ class: "collision", reason, sentence });
  for (const { text, sentence } of reading.clauses) {
    const alongside =
      reading.personal && /\b(?:too|also|as well)\b/i.test(text) && sharesTopic(text, reading);
    if (affirms(text, cue.CLAIM) && (alongside || namesWorkIn(text, reading)))
      return found("someone else is on your work", sentence);
    if (affirms(text, cue.OVERLAP) && (reading.personal || reading.namesWork)) {
      return found("overlaps with your work", sentence);
    }
  }
  const claimed = reading.namesWork && reading.mail.tags.includes("lane-claim");
  return claimed ? found("someone else is on your work", reading.mail.subject) : null;
}

function findRequest(reading: Reading): Finding {
  const { mail, personal, namesWork, clauses } = reading;
  const found = (reason: string, sentence: string = ""): Finding => ({
    class: "actionable",
    reason,
    sentence,
  });
  const fyi = (reason: string): Finding => ({ class: "FYI", reason, sentence: "" });
  const saying = (pattern: RegExp): string | undefined =>
    clauses.find(({ text }) => affirms(text, pattern))?.sentence;

  if (!personal && !namesWork && mail.priority !== "high")
    return fyi("a broadcast that does not name your work");
  if (clauses.some(({ text }) => cue.NOTHING_ASKED.test(text))) return fyi("says that no action is needed");
  const review = saying(cue.REVIEW_REQUEST);
  if (review) return found("asks for a review", review);
  const request = clauses.find(({ text }) => cue.REQUEST.test(text))?.sentence;
  if (request) return found("asks something of you", request);
  if (mail.priority === "high") return found("marked high priority");
  if (mail.body.length > 2 * END) return found("too long to be sorted whole");
  if (saying(cue.FOR_INFORMATION)) return fyi("asks for nothing");
  // Wording that no rule knows must not hide what is said to the reader about its own lane.
  if (personal && namesWork) return found("is about your work");
  if (personal && mail.fromPerson) return found("a person wrote to you");
  const notEnglish = mail.body.replace(/\P{L}|[a-z]/giu, "").length * 2 > mail.body.length;
  return personal && notEnglish
    ? found("written to you, in a language that is not sorted")
    : fyi("asks for nothing");
}

/** The author's own words. Of a very long body, only both ends. */
export function readableText({ subject, body }: Mail): string {
  const ends = body.length > 2 * END ? [body.slice(0, END), body.slice(-END)] : [body];
  // The subject of a reply repeats what the other party wrote.
  return [/^re:/i.test(subject) ? "" : subject, ...ends.map(ownWords)].join("\n");
}

export function triage(mail: Mail, work: Work): Sorted {
  const text = readableText(mail);
  const reading: Reading = {
    mail,
    work,
    personal:
      !mail.broadcast ||
      text
        .toLowerCase()
        .match(/@[\p{L}\p{N}_-]+/gu)
        ?.includes(`@${work.seat}`) === true,
    namesWork: mail.refs.some((ref) => work.refs.includes(ref)) || namesWorkIn(text, { mail, work }),
    clauses: distinct(sentencesOf(text)).flatMap((sentence) =>
      clausesOf(sentence).map((clause) => ({ text: clause, sentence: sentence.slice(0, 1000) })),
    ),
  };
  const finding =
    findNotice(reading) ??
    (isDelegation(mail) ? null : findRedirect(reading)) ??
    findTask(reading) ??
    findBlocker(reading) ??
    findCollision(reading) ??
    findRequest(reading);

  const asking = reading.clauses.filter(({ text }) => reading.personal && affirms(text, cue.REVIEW_REQUEST));
  const named = distinct(asking.flatMap(({ sentence }) => refsIn(sentence, reading)));
  const halves =
    finding.class === "redirect" ? reading.clauses.flatMap(({ text }) => text.split(/ and /i)) : [];
  const stopping = halves.filter((half) => ordersStop(half, reading) || affirms(half, cue.CALLED_OFF));
  const stopped = stopping.flatMap((half) => refsIn(half, reading));
  return {
    ...finding,
    mail,
    personal: reading.personal,
    namesWork: reading.namesWork,
    reviews: asking.length > 0 && named.length === 0 ? mail.refs.slice(0, 1) : named,
    endsLane: stopping.some((half) => namesWorkIn(half, reading)),
    pointsTo: distinct(halves.flatMap((half) => refsIn(half, reading))).filter(
      (ref) => !stopped.includes(ref),
    ),
    withdraws: halves.some((half) => cue.WITHDRAWN.test(half)),
  };
}

/** Redirects first, and within a class the newest. */
export function triageAll(mails: readonly Mail[], work: Work): Sorted[] {
  const urgency = (sorted: Sorted): number => MAIL_CLASSES.indexOf(sorted.class);
  return mails
    .map((mail) => triage(mail, work))
    .sort((a, b) => urgency(a) - urgency(b) || b.mail.seq - a.mail.seq);
}
