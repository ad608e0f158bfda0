import type { Entry, Form } from "../brief/entry";
import type { Result } from "../check";
import type { Mail } from "../evidence";
import type { Situation } from "../situation";
import { isFileCurrent } from "../statements";
import { excerpt, weighDecision } from "../text/excerpt";
import { gistOf } from "../text/gist";
import { block, inline, word } from "../text/quote";
import { ago, clock } from "../text/time";

const PARTS_BYTES = 1000;

function partsOf(pointer: string, text: string): Form[] {
  const form = (rank: Form["rank"], bytes: number): Form[] => {
    const parts = Buffer.byteLength(text) > 2 * bytes ? gistOf(text, bytes) : "";
    return parts ? [{ rank, text: `${pointer} Parts of it:\n${block(parts)}` }] : [];
  };
  return [
    { rank: "always", text: pointer },
    ...form("handover", PARTS_BYTES),
    ...form("detail", 2.5 * PARTS_BYTES),
    ...form("background-body", 6 * PARTS_BYTES),
  ];
}

type HandoverFile = NonNullable<Situation["handoverFile"]>;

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

function fileHeading({ path, at }: HandoverFile, now: Date): string {
  return `${word(path)} in the checkout, author unknown, last changed ${ago(at, now)}`;
}

function checkFile(situation: Situation, file: HandoverFile): Result {
  const head = fileHeading(file, situation.now);
  const current = isFileCurrent(situation);
  const told = current ? head : `${head}. It is older than your last turns, and may be about other work`;
  const forms: Form[] = [
    { rank: current ? "always" : "useful", text: `${told}. Read the file.` },
    { rank: current ? "handover" : "detail", text: `${told}:\n${block(file.text)}` },
  ];
  return {
    status: "ok",
    summary: `none in the store; ${head}`,
    entries: [{ section: "handover", forms }, ...checkpointEntries(situation)],
  };
}

export function fileTooLong(situation: Situation, file: HandoverFile): Result {
  const pointer = `${fileHeading(file, situation.now)}, did not fit`;
  const forms = partsOf(`${pointer}.`, file.text);
  return {
    status: "failed",
    summary: `${pointer} the brief`,
    remedy: `Read ${word(file.path)}.`,
    entries: [{ section: "handover", forms }, ...checkpointEntries(situation)],
  };
}

export function checkHandover(situation: Situation): Result {
  const { handover, handoverFile, now } = situation;
  if (handoverFile) return checkFile(situation, handoverFile);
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
  const forms = partsOf(pointer, handover.body);
  return {
    status: "failed",
    summary: `${handover.id} did not fit the brief (${size}) and has not been opened`,
    findings: [`Subject: ${inline(handover.subject)}`],
    remedy: `Open ${handover.id} with get_message.`,
    entries: [{ section: "handover", forms }, ...checkpointEntries(situation)],
  };
}
