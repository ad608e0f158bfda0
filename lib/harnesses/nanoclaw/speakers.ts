export interface Message {
  speaker: string;
  text: string;
}

interface Label {
  speaker: string;
  start: number;
  end: number;
}

const USER = "User";
const USUAL_NAMES = ["Assistant", "Andy"];
/** A message is cut here, and then gets three dots. */
const MAX_MESSAGE = 2000;

/** Paragraphs that open like a message. Bodies are not escaped, so some are only bold text. */
function labelsIn(body: string): Label[] {
  const spaced = body.trim().includes("\n\n");
  return [...body.matchAll(/^\*\*([^*\n]{1,80})\*\*:(?:[ \u00A0]|$)/gm)]
    .filter(({ index }) => !spaced || index < 2 || body[index - 2] === "\n")
    .map((match) => ({ speaker: match[1] ?? "", start: match.index, end: match.index + match[0].length }));
}

/** True inside typed text or a code block that closes before the message would have been cut. */
function isQuoted(body: string, message: Label, at: number): boolean {
  const before = body.slice(message.end, Math.min(at, message.end + MAX_MESSAGE));
  const after = body.slice(at, message.end + MAX_MESSAGE);
  if (before.lastIndexOf("<message ") > before.lastIndexOf("</message>")) return after.includes("</message>");
  return (before.match(/^```/gm)?.length ?? 0) % 2 === 1 && /^```(.*)$/m.exec(after)?.[1] === "";
}

function keep(body: string, labels: readonly Label[], speaks: (speaker: string) => boolean): Label[] {
  const kept: Label[] = [];
  let message: Label | undefined;
  for (const label of labels) {
    if (!speaks(label.speaker) || (message && isQuoted(body, message, label.start))) continue;
    message = label;
    kept.push(label);
  }
  return kept;
}

/** The name is a setting. It is the one that answers the most prompts, and of equals the first. */
function assistantName(labels: readonly Label[]): string | undefined {
  const answers = new Map<string, number>();
  const since = new Set<string>();
  for (const { speaker } of labels) {
    if (speaker === USER) since.clear();
    else if (!since.has(speaker)) {
      const usual = USUAL_NAMES.includes(speaker) ? 0.5 : 0;
      answers.set(speaker, (answers.get(speaker) ?? usual) + (since.size === 0 ? 2 : 1));
      since.add(speaker);
    }
  }
  return [...answers].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function messagesIn(body: string): Message[] {
  const labels = labelsIn(body);
  const assistant = assistantName(keep(body, labels, () => true));
  const starts = keep(body, labels, (speaker) => speaker === USER || speaker === assistant);
  return starts.map(({ speaker, end }, index) => ({
    speaker,
    text: body.slice(end, starts[index + 1]?.start).trim(),
  }));
}
