import type { JsonObject } from "@/lib/core/json";
import { pairedBrace, parseObject } from "@/lib/transcripts/lines/salvage";
import { isObject, objectsOf } from "../fields";
import { type Container, listedConversation } from "../file-layout";
import { recognises } from "./reader";

const MESSAGES_OPEN = /"messages"\s{0,99}:\s{0,99}\[/;

/** A log starts with a whole record and goes on; a document has its messages inside its first object. */
function mayBe(head: string): boolean {
  const [first = "", ...others] = head.trimEnd().split("\n");
  if (!head.startsWith("{") || (others.length > 0 && parseObject(first.trim()))) return false;
  return MESSAGES_OPEN.test(head) && /"(?:sessionId|projectHash|lastUpdated|timestamp)"/.test(head);
}

/** The log that Gemini CLI would write for it. Fields that change go last, so that a rewrite adds little. */
function asLog({ messages, sessionId, projectHash, startTime, kind, directories, ...changing }: JsonObject): {
  header: string;
  trailer: string;
} {
  return {
    header: JSON.stringify({ sessionId, projectHash, startTime, kind, directories }),
    trailer: JSON.stringify({ $set: changing, wholeFile: true }),
  };
}

/** The whole messages of a document that is half written or damaged, and a null for each that is not. */
function salvageLog(text: string): (string | null)[] | null {
  const opens = MESSAGES_OPEN.exec(text);
  const fields = opens && parseObject(`${text.slice(0, opens.index)}"messages":[]}`);
  if (!opens || !fields || !recognises(fields)) return null;
  const texts: (string | null)[] = [asLog(fields).header];
  // Each message of an indented document starts alike, which finds the one after a broken one.
  const first = text.indexOf("{", opens.index);
  const lead = /\n[ \t]+$/.exec(text.slice(Math.max(first - 20, 0), first))?.[0];
  for (let start = first; start !== -1; ) {
    const next = lead ? text.indexOf(`${lead}{`, start) : -1;
    const rest = text.slice(start, next === -1 ? undefined : next);
    const end = pairedBrace(rest, 0, 1) + 1;
    const message = parseObject(rest.slice(0, end));
    texts.push(message && JSON.stringify(message));
    if (lead) start = next === -1 ? -1 : next + lead.length;
    else start = end > 0 && rest[end] === "," ? text.indexOf("{", start + end) : -1;
  }
  return texts.includes(null) ? texts : [...texts, null];
}

function logOf(text: string): (string | null)[] | null {
  const document = parseObject(text);
  if (!document) return parseObject(text.split("\n", 1)[0]?.trim() ?? "") ? null : salvageLog(text);
  const { messages } = document;
  if (!Array.isArray(messages) || ![document, ...objectsOf(messages)].some(recognises)) return null;
  const { header, trailer } = asLog(document);
  return [
    header,
    ...messages.map((message) => (isObject(message) ? JSON.stringify(message) : null)),
    trailer,
  ];
}

/** The older form of a chat: one JSON document, rewritten as it grows. */
export const chatDocument: Container = {
  mayBe,
  async open(file) {
    const texts = logOf((await file.text()).trim());
    return texts && { conversations: [listedConversation(null, texts)] };
  },
};
