import { plural } from "@/lib/core/text";
import { type Entry, entry, type Rank } from "../brief/entry";
import type { Result } from "../check";
import type { Mail, Pledge } from "../evidence";
import type { Situation } from "../situation";
import { ending, isOpen, pledgeName } from "../text/describe";
import { excerpt, weighDecision } from "../text/excerpt";
import { distinct } from "../text/mentions";
import { inline, list, word } from "../text/quote";
import { unsaidIn } from "../text/repeats";
import { clock } from "../text/time";
import { ownWords } from "../text/wording";

const FIRST_COMMITMENTS = 5;
const MAX_FINDINGS = 20;
const FIRST_FORWARD = 2;
/** A promise that no rule knew still tends to name a time to come. */
const FORWARD =
  /(?:'ll|\b(?:will|shall|going to|plan to|tomorrow|tonight|later|soon|shortly|next|eod|end of (?:the )?(?:day|week)|this (?:afternoon|evening|week)|(?:by|before|on) (?:mon|tues|wednes|thurs|fri)day|(?:with|to|on|from) me))\b/i;

/** Mail with a commitment on record is left to that commitment, which may have been resolved. */
function looksForward(mail: Mail): boolean {
  return !mail.committed && FORWARD.test(ownWords(mail.body.slice(0, 4000)));
}

function describe(pledge: Pledge, { live, now }: Situation): string {
  const { at, text, ref } = pledge;
  const facts = ref ? live.refs.get(ref)?.value : null;
  const overtaken = facts && !isOpen(facts) ? ` (${ref} was ${ending(facts, now)})` : "";
  return `${pledgeName(pledge)}, ${clock(at, now)}: ${inline(text, 500)}${overtaken}`;
}

/** Its commitments are quoted above. */
function sentEntry(mail: Mail, rank: Rank, { openCommitments, now }: Situation): Entry[] {
  const promised = openCommitments.filter(({ messageId }) => messageId === mail.id).map(({ text }) => text);
  const rest = (text: string): string =>
    unsaidIn(promised)(promised.reduce((left, words) => left.replaceAll(words, "[…]"), text));
  const [subject, body] = [rest(mail.subject), excerpt(rest(mail.body), 280, weighDecision)];
  const quoted = [subject && inline(subject), body && inline(body, 320)].filter(Boolean).join(" ");
  const head = `- ${mail.id} to ${word(mail.to)}, ${clock(mail.sentAt, now)}`;
  return quoted ? [entry("sent", rank, `${head}: ${quoted}`)] : [];
}

export function checkOutbox(situation: Situation): Result {
  const { openCommitments: open, endedCommitments: ended, sent, handover, othersCommitments } = situation;
  const others =
    othersCommitments > 0
      ? `; ${plural(othersCommitments, "commitment")} of another running session left out`
      : "";
  const endings = ended.map(({ text, endsWith }) => `Ended with ${endsWith}: ${inline(text, 200)}`);
  const forward = [...sent, ...situation.sentBefore].filter(looksForward).slice(0, FIRST_FORWARD);
  if (open.length === 0 && sent.length === 0 && forward.length === 0) {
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
      ...distinct([...sent, ...forward]).flatMap((mail) =>
        sentEntry(mail, forward.includes(mail) ? "essential" : "detail", situation),
      ),
    ],
  };
}
