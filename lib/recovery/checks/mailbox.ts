import { plural } from "@/lib/core/text";
import { BY_HAND, type Result } from "../check";
import type { Situation } from "../situation";
import type { Change } from "../stale/change";
import { inline, list, word } from "../text/quote";
import { MAIL_CLASSES } from "../triage/triage";
import { commentEntries, commentsStandIn } from "./comments";
import { mailEntries } from "./mail-entries";

const MAX_FINDINGS = 20;

export function checkMailbox(situation: Situation, changes: readonly Change[]): Result {
  const { sorted, redirects, unreadTotal } = situation;
  const entries = mailEntries(situation, changes);
  const read = redirects.filter((redirect) => !sorted.includes(redirect)).map(({ mail }) => mail.id);
  const standing = read.length > 0 ? `; already read, still standing: redirect ${list(read, 2)}` : "";
  const comments = commentsStandIn(situation) ? commentEntries(situation).length : 0;
  if (comments > 0)
    return {
      status: "ok",
      summary: `0 unread; ${plural(comments, "comment")} on GitHub read instead`,
      entries,
    };
  if (unreadTotal === 0)
    return { status: standing ? "ok" : "empty", summary: `0 unread${standing}`, entries };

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
    entries,
  };
}
