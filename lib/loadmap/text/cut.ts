import { storable } from "@/lib/core/text";
import { redactText } from "@/lib/transcripts/redact";
import type { Rule } from "../loader";
import { type Cut, MAX_LOST } from "../model";
import { byteOfOffset, type Document, lineAt } from "./document";

const CONTEXT = 160;
/** Room for a secret that lies across the cut. */
const MARGIN = 8000;

function shared(a: string, b: string, fromEnd: boolean): number {
  const at = (text: string, index: number): string | undefined =>
    text[fromEnd ? text.length - 1 - index : index];
  let length = 0;
  while (length < Math.min(a.length, b.length) && at(a, length) === at(b, length)) length++;
  return length;
}

const wholeCharacter = (text: string, at: number): number =>
  (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;

/** The text that follows a loss, less any secret that began in it. */
function keptAfter(text: string, to: number): string {
  const tail = text.slice(to, to + MARGIN);
  const whole = redactText(text.slice(Math.max(0, to - MARGIN), to) + tail);
  const from = whole.length - shared(whole, redactText(tail), true);
  return storable(whole.slice(from, wholeCharacter(whole, from + CONTEXT)));
}

/** The loss of the text from `start` to `end`, or to the file's end. */
export function cutOf(file: Document, when: Cut["when"], rule: Rule, start: number, end?: number): Cut {
  const { text } = file;
  const from = wholeCharacter(text, start);
  const to = end ?? text.length;
  const shownTo = Math.min(to, from + MAX_LOST);

  // Redacted in one piece, since no pattern knows half a secret.
  const [head, tail] = [text.slice(Math.max(0, from - MARGIN), from), text.slice(shownTo, shownTo + MARGIN)];
  const whole = redactText(head + text.slice(from, shownTo) + tail);
  const lostFrom = shared(whole, redactText(head), false);
  const lostTo = whole.length - shared(whole.slice(lostFrom), redactText(tail), true);

  const byte = byteOfOffset(file, from);
  const unread = end === undefined ? file.size - file.bytes.length : 0;
  return {
    when,
    rule: rule.id,
    line: lineAt(text, from),
    endLine: lineAt(text, Math.max(from, text.slice(0, to).trimEnd().length - 1)),
    byte,
    lostBytes: byteOfOffset(file, to) - byte + unread,
    before: storable(whole.slice(wholeCharacter(whole, Math.max(0, lostFrom - CONTEXT)), lostFrom)),
    lost: storable(whole.slice(lostFrom, Math.min(lostTo, lostFrom + MAX_LOST))),
    clipped: shownTo < to || unread > 0,
    after: keptAfter(text, to),
  };
}
