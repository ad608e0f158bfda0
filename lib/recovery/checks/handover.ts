import type { Entry, Form } from "../brief/entry";
import type { Result } from "../check";
import type { Mail } from "../evidence";
import type { Situation } from "../situation";
import { excerpt, weighDecision } from "../text/excerpt";
import { block, inline } from "../text/quote";
import { ago, clock } from "../text/time";

const PARTS = 1200;

function checkpointEntries({ checkpoint, now }: Situation): Entry[] {
  if (!checkpoint) return [];
  const head = `Saved by you at ${clock(checkpoint.at, now)}:`;
  const forms: Form[] = [{ rank: "useful", text: `${head}\n${block(checkpoint.text)}` }];
  if (checkpoint.text.length > 800) {
    forms.unshift({
      rank: "essential",
      text: `${head}\n${block(excerpt(checkpoint.text, 800, weighDecision))}`,
    });
  }
  return [{ section: "checkpoint", forms }];
}

function heading({ id, subject, sentAt }: Mail, now: Date): string {
  return `${id}, written by you at ${clock(sentAt, now)} (${ago(sentAt, now)}). Subject: ${inline(subject, 120)}`;
}

export function checkHandover(situation: Situation): Result {
  const { handover, now } = situation;
  if (!handover) return { status: "empty", summary: "none-found", entries: checkpointEntries(situation) };
  const forms: Form[] = [
    { rank: "always", text: heading(handover, now) },
    { rank: "handover", text: `${heading(handover, now)}\n${block(handover.body)}`, delivers: handover.seq },
  ];
  return {
    status: "ok",
    summary: `${handover.id} from ${clock(handover.sentAt, now)}, read in full`,
    findings: [`Subject: ${inline(handover.subject)}`],
    entries: [{ section: "handover", forms }, ...checkpointEntries(situation)],
  };
}

/** Takes the place of `checkHandover` when the brief has no room for the whole body. */
export function handoverTooLong(situation: Situation, handover: Mail): Result {
  const size = `${Buffer.byteLength(handover.body).toLocaleString("en-US")} bytes`;
  const pointer = `${heading(handover, situation.now)}\nIts ${size} did not fit: open it with get_message.`;
  const parts = `${pointer} Parts of it:\n${block(excerpt(handover.body, PARTS, weighDecision))}`;
  const forms: Form[] = [{ rank: "always", text: pointer }];
  if (handover.body.length > 2 * PARTS) forms.push({ rank: "useful", text: parts });
  return {
    status: "failed",
    summary: `${handover.id} did not fit the brief (${size}) and has not been opened`,
    findings: [`Subject: ${inline(handover.subject)}`],
    remedy: `Open ${handover.id} with get_message.`,
    entries: [{ section: "handover", forms }, ...checkpointEntries(situation)],
  };
}
