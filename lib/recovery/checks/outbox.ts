import { plural } from "@/lib/core/text";
import { type Entry, entry } from "../brief/entry";
import type { Result } from "../check";
import type { Mail, Pledge } from "../evidence";
import type { Situation } from "../situation";
import { ending, isOpen, pledgeName } from "../text/describe";
import { excerpt, weighDecision } from "../text/excerpt";
import { distinct } from "../text/mentions";
import { inline, list, word } from "../text/quote";
import { unsaidIn } from "../text/repeats";
import { clock } from "../text/time";

const FIRST_COMMITMENTS = 5;
const MAX_FINDINGS = 20;

function describe(pledge: Pledge, { live, now }: Situation): string {
  const { at, text, ref } = pledge;
  const facts = ref ? live.refs.get(ref)?.value : null;
  const overtaken = facts && !isOpen(facts) ? ` (${ref} was ${ending(facts, now)})` : "";
  return `${pledgeName(pledge)}, ${clock(at, now)}: ${inline(text, 500)}${overtaken}`;
}

/** Its commitments are quoted above. */
function sentEntry(mail: Mail, { openCommitments, now }: Situation): Entry[] {
  const promised = openCommitments.filter(({ messageId }) => messageId === mail.id).map(({ text }) => text);
  const rest = (text: string): string =>
    unsaidIn(promised)(promised.reduce((left, words) => left.replaceAll(words, "[…]"), text));
  const [subject, body] = [rest(mail.subject), excerpt(rest(mail.body), 280, weighDecision)];
  const quoted = [subject && inline(subject), body && inline(body, 320)].filter(Boolean).join(" ");
  const head = `- ${mail.id} to ${word(mail.to)}, ${clock(mail.sentAt, now)}`;
  return quoted ? [entry("sent", "detail", `${head}: ${quoted}`)] : [];
}

export function checkOutbox(situation: Situation): Result {
  const { openCommitments: open, endedCommitments: ended, sent, handover, othersCommitments } = situation;
  const others =
    othersCommitments > 0
      ? `; ${plural(othersCommitments, "commitment")} of another running session left out`
      : "";
  const endings = ended.map(({ text, endsWith }) => `Ended with ${endsWith}: ${inline(text, 200)}`);
  if (open.length === 0 && sent.length === 0) {
    return { status: "empty", summary: `none-in-window${others}`, findings: endings.slice(0, MAX_FINDINGS) };
  }
  const sources = list(distinct(open.map(({ messageId }) => messageId)), 3);
  const promised =
    open.length > 0 ? `${plural(open.length, "open commitment")} (${sources})` : "no open commitment";
  const lately = `${plural(sent.length, "message")} sent ${handover ? "since the handover" : "in the last day"}`;
  return {
    status: "ok",
    summary: (sent.length > 0 ? `${promised}; ${lately}` : promised) + others,
    findings: [
      ...open.map((pledge) => describe(pledge, situation)),
      ...endings,
      ...sent.map((mail) => `Sent to ${word(mail.to)}: ${inline(mail.subject)}`),
    ].slice(0, MAX_FINDINGS),
    entries: [
      ...open.map((pledge, place) =>
        entry(
          "commitments",
          place < FIRST_COMMITMENTS ? "essential" : "detail",
          `- ${describe(pledge, situation)} Source: ${pledge.messageId}`,
        ),
      ),
      ...sent.flatMap((mail) => sentEntry(mail, situation)),
    ],
  };
}
