import { plural } from "@/lib/core/text";
import type { Entry, Form, Rank } from "../brief/entry";
import { BY_HAND, type Result } from "../check";
import { isDelegation } from "../delegation";
import type { Situation } from "../situation";
import { block, inline, list, word } from "../text/quote";
import { clock } from "../text/time";
import { MAIL_CLASSES, type MailClass, type Sorted } from "../triage/triage";
import { commentEntries, commentsStandIn } from "./comments";

const MAX_FINDINGS = 20;
/** Beyond these, a class's messages wait until the agent's own work has had its share of the brief. */
const FIRST_OF_CLASS = 4;
const RANKS: Record<MailClass, { line: Rank; body: Rank }> = {
  redirect: { line: "redirect-line", body: "redirect-body" },
  blocker: { line: "essential", body: "urgent-body" },
  collision: { line: "essential", body: "urgent-body" },
  actionable: { line: "essential", body: "request-body" },
  FYI: { line: "background", body: "background-body" },
};

const MIDDLING = { line: "detail", body: "background" } as const;
/** A redirect longer than this does not displace the handover. Its deciding sentence is still quoted. */
const LONG_REDIRECT = 3000;

function ranksOf({ class: name, mail }: Sorted, place: number): { line: Rank; body: Rank } {
  if (name === "redirect") {
    return mail.body.length > LONG_REDIRECT ? { line: "redirect-line", body: "urgent-body" } : RANKS.redirect;
  }
  if (name === "FYI") return !mail.broadcast && place < FIRST_OF_CLASS ? MIDDLING : RANKS.FYI;
  if (isDelegation(mail)) return { line: "change", body: "handover" };
  // A task's body is the work itself, so it is as urgent as a blocker's.
  if (mail.taskState === "Submitted") return RANKS.blocker;
  return place < FIRST_OF_CLASS ? RANKS[name] : MIDDLING;
}

function entryOf(sorted: Sorted, place: number, now: Date): Entry {
  const { mail, reason, sentence } = sorted;
  const ranks = ranksOf(sorted, place);
  const named = `- ${sorted.class}: ${mail.id} from ${word(`@${mail.from}`)}`;
  const head = `${named}, ${clock(mail.sentAt, now)}, ${reason}. Subject: ${inline(mail.subject, 120)}`;
  const gist = sentence && sentence !== mail.subject ? ` It says: ${inline(sentence, 200)}` : "";
  const forms: Form[] = [
    { rank: ranks.line, text: `${head}${gist} (body not shown)` },
    { rank: ranks.body, text: `${head}\n${block(mail.body)}`, delivers: mail.seq },
  ];
  if (sorted.class === "redirect") forms.unshift({ rank: "redirect-named", text: named });
  return { section: "mail", forms };
}

export function checkMailbox(situation: Situation): Result {
  const { sorted, redirects, unreadTotal, now } = situation;
  const holding = redirects.filter((redirect) => !sorted.includes(redirect));
  const held = holding.map((each, place): Entry => ({ ...entryOf(each, place, now), section: "standing" }));
  const read = holding.map(({ mail }) => mail.id);
  const standing = read.length > 0 ? `; already read, still standing: redirect ${list(read, 2)}` : "";
  const comments = commentsStandIn(situation) ? commentEntries(situation).length : 0;
  if (comments > 0)
    return { status: "ok", summary: `0 unread; ${plural(comments, "comment")} on GitHub read instead` };
  if (unreadTotal === 0)
    return { status: standing ? "ok" : "empty", summary: `0 unread${standing}`, entries: held };

  const classes = MAIL_CLASSES.map((name) => ({
    name,
    members: sorted.filter((each) => each.class === name),
  }));
  const counts = classes
    .filter(({ members }) => members.length > 0)
    .map(({ name, members }) => {
      const ids =
        name === "FYI"
          ? ""
          : ` (${list(
              members.map(({ mail }) => mail.id),
              3,
            )})`;
      return `${members.length} ${name}${ids}`;
    });
  const unsorted = unreadTotal - sorted.length;
  if (unsorted > 0) counts.push(`${plural(unsorted, "older message")} not sorted`);
  return {
    status: unsorted > 0 ? "failed" : "ok",
    summary: `${unreadTotal} unread: ${counts.join(", ")}${standing}`,
    findings: sorted
      .slice(0, MAX_FINDINGS)
      .map(
        (each) => `${inline(each.mail.subject)} from ${word(each.mail.from)}: ${each.class}, ${each.reason}`,
      ),
    remedy: unsorted > 0 ? BY_HAND.mailbox : undefined,
    entries: [
      ...classes.flatMap(({ members }) => members.map((each, place) => entryOf(each, place, now))),
      ...held,
    ],
  };
}
