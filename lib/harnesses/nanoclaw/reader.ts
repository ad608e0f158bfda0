import type { Json, JsonObject } from "@/lib/core/json";
import { textOf } from "../fields";
import { createFormatReader, type Reading } from "../reading";
import { fingerprint } from "../seen-ids";
import type { FormatReader } from "../types";

export const ARCHIVE = "nanoclaw-archive";
export const MESSAGE = "nanoclaw-message";

/** `wraps`: this NanoClaw wraps typed text in XML, so whatever comes bare was written by a machine. */
type State = { identified: boolean; wraps: boolean };

const ENTITIES: Readonly<Record<string, string>> = { lt: "<", gt: ">", quot: '"', apos: "'", amp: "&" };
const SUMMARY = "This session is being continued from a previous conversation";
const WAKE = /^(?:\[SCHEDULED TASK|(?:<context [^>]{0,200}>\s{0,9})?<(?:task|webhook|system_response)[\s>-])/;
const MACHINE_TEXT =
  /^(?:Base directory for this skill|Continue from where you left off|Caveat: |\[Request interrupted|<(?:local-)?command-|<system|\/(?:compact|clear)\s*$)/;

function unescapeXml(text: string): string {
  return text.replace(/&(lt|gt|quot|apos|amp);/g, (entity, name: string) => ENTITIES[name] ?? entity);
}

/** What people typed, with their names where several messages came at once. The last may be cut short. */
function typedIn(text: string): string | null {
  const xml = text.startsWith("&lt;") ? unescapeXml(text) : text;
  if (!/^<(?:context|messages?)[\s>]/.test(xml)) return null;
  const [, ...messages] = xml.split(/<message(?=[\s>])/);
  const typed = messages.map((message) => {
    const opened = message.indexOf(">") + 1;
    const sender = /sender="([^"]{1,200})"/.exec(message.slice(0, opened))?.[1];
    const [body = ""] = message.slice(opened).split("</message>");
    return unescapeXml(messages.length > 1 && sender ? `${sender}: ${body}` : body).trim();
  });
  return typed.join("\n") || null;
}

function readUser(reading: Reading<State>, text: string): void {
  const typed = typedIn(text);
  reading.state.wraps ||= typed !== null;
  if (text.startsWith(SUMMARY)) {
    reading.emit({ kind: "compaction", trigger: "unknown", tokensBefore: null });
    reading.emit({ kind: "summary", text });
  } else if (typed === null && WAKE.test(text))
    reading.emit({ kind: "prompt", origin: "wake", text, images: 0 });
  else if (typed === null && (reading.state.wraps || MACHINE_TEXT.test(text))) reading.notice("system", text);
  else reading.emit({ kind: "prompt", origin: "human", text: typed ?? text, images: 0 });
}

function readArchive(reading: Reading<State>, record: JsonObject): void {
  const sessionId = textOf(record.conversation);
  if (sessionId && !reading.state.identified) {
    reading.state.identified = true;
    reading.emit({ kind: "identity", sessionId, role: "main", parentSessionId: null });
  }
  // Emitted for every archive, since its time is the only one that the messages after it have.
  reading.emit({ kind: "environment", toolsUnrecorded: true });
  if (record.title !== "Conversation") reading.observe({ title: textOf(record.title) });
}

function readRecord(reading: Reading<State>, record: JsonObject): boolean {
  if (record.type === ARCHIVE) readArchive(reading, record);
  else if (record.type !== MESSAGE) return false;
  else if (reading.seen.add(fingerprint(textOf(record.id)))) {
    reading.recordId = textOf(record.id);
    if (record.speaker === "User") readUser(reading, textOf(record.text));
    else reading.reply("text", textOf(record.text), true);
  }
  return true;
}

/** These records are Watchbill's own rendering of the Markdown, as the archive and an export hold them. */
export function recognises(record: JsonObject): boolean {
  return record.type === ARCHIVE || record.type === MESSAGE;
}

export function createReader(saved?: Json): FormatReader {
  return createFormatReader<State>({ identified: false, wraps: false }, saved, readRecord);
}
