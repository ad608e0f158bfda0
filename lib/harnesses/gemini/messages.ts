import type { JsonObject } from "@/lib/core/json";
import type { Spent } from "@/lib/transcripts/events";
import { countOf, objectOf, objectsOf, textOf } from "../fields";
import { fingerprint } from "../seen-ids";
import { compress, isCannedReply, isKeptCopy } from "./compression";
import { type GeminiReading, spokenText, textPrint } from "./state";
import { readCall } from "./tools";
import { prompt, readUser } from "./user";

/** Up to here, a resumed reader still knows every message by its id. */
const MESSAGES_REMEMBERED = 50;

function thoughtText({ subject, description }: JsonObject): string {
  return [textOf(subject) && `**${textOf(subject)}**`, textOf(description)].filter(Boolean).join("\n");
}

/** Cached tokens are part of `input`, while thoughts and tool prompts are counted apart. */
function spentOf({ input, cached, tool, output, thoughts }: JsonObject): Spent {
  const cacheRead = Math.min(countOf(cached), countOf(input));
  return {
    input: countOf(input) - cacheRead + countOf(tool),
    cacheRead,
    cacheWrite: 0,
    output: countOf(output) + countOf(thoughts),
  };
}

/** Emits what this copy of a reply has that the last one lacked. */
function readReply(reading: GeminiReading, message: JsonObject, id: string, isNew: boolean): void {
  const { state } = reading;
  const calls = objectsOf(message.toolCalls);
  if (isNew) state.reply = { id, text: 0, thoughts: 0, tokens: 0 };
  const { reply } = state;
  if (reply?.id === id) {
    const text = spokenText(message.content, "");
    const thoughts = objectsOf(message.thoughts);
    const counts = objectOf(message.tokens);
    const tokens = countOf(counts.input);
    reading.observe({ model: textOf(message.model) });
    reading.reply("thinking", thoughts.slice(reply.thoughts).map(thoughtText).join("\n\n"));
    if (tokens > 0 && tokens !== reply.tokens) {
      reading.usage(id, tokens, spentOf(counts));
      reply.tokens = state.contextTokens = tokens;
    }
    reading.reply("text", text.slice(reply.text), calls.length === 0);
    reply.text = Math.max(reply.text, text.length);
    reply.thoughts = Math.max(reply.thoughts, thoughts.length);
    state.inTurn = calls.length > 0 || text === "";
  }
  for (const [index, call] of calls.entries()) readCall(reading, call, `${id}-${index}`);
}

function readRemark(reading: GeminiReading, { type, content }: JsonObject): void {
  const text = spokenText(content);
  reading.notice(type === "error" ? "error" : "system", text);
  const cancelled = /^(?:Request cancelled|User cancelled the request)/.test(text);
  if (!cancelled && !(type === "error" && text.startsWith("[API Error"))) return;
  const limited = /\b429\b|RESOURCE_EXHAUSTED|quota/i.test(text);
  reading.state.inTurn = false;
  reading.emit({ kind: "turn-end", reason: cancelled ? "interrupted" : limited ? "rate-limited" : "error" });
}

/** No canned reply came, so the held message was a prompt. */
export function releaseHeld(reading: GeminiReading): void {
  const { held } = reading.state;
  if (!held) return;
  reading.state.held = null;
  reading.recordId = held.id;
  prompt(reading, held.text);
}

export function readMessage(reading: GeminiReading, message: JsonObject): void {
  const { state } = reading;
  const id = textOf(message.id) || `${textOf(message.timestamp)} ${textPrint(message)}`;
  reading.dateAs(message.timestamp);
  const rewritten = state.messages > MESSAGES_REMEMBERED && (reading.at ?? Infinity) < (state.readUntil ?? 0);
  if (rewritten && !reading.seen.has(fingerprint(id))) return;
  const isNew = reading.seen.add(fingerprint(id));
  if (isNew && isCannedReply(message)) {
    reading.recordId = id;
    compress(reading, id, state.held?.text);
    state.held = null;
    return;
  }
  releaseHeld(reading);
  reading.recordId = id;
  if (isNew && isKeptCopy(reading, message)) return;

  const { restarted } = state;
  state.restarted = false;
  if (isNew) state.messages++;
  reading.seen.add(textPrint(message));
  if (message.type === "gemini") readReply(reading, message, id, isNew);
  else if (isNew && message.type === "user") readUser(reading, message, restarted);
  else if (isNew) readRemark(reading, message);
}

/** The whole history at once. Only a new compression, and what follows the last known message, is news. */
export function readSnapshot(reading: GeminiReading, messages: readonly JsonObject[]): void {
  const { state, seen } = reading;
  const hasId = (message: JsonObject): boolean => seen.has(fingerprint(textOf(message.id)));
  const canned = messages.findLast(isCannedReply);
  const known = state.messages > 0;
  let from = known ? messages.findLastIndex(hasId) : 0;
  // A resume may give new ids to all but the preamble.
  if (known && from < 1)
    from = Math.max(
      from,
      messages.findLastIndex((one) => !one.tokens && spokenText(one.content) && seen.has(textPrint(one))),
    );
  if (known && canned && !hasId(canned) && canned.id !== state.compression?.id) {
    const summary = messages[messages.indexOf(canned) - 1];
    reading.dateAs(canned.timestamp);
    reading.recordId = textOf(canned.id);
    compress(reading, textOf(canned.id), spokenText(summary?.content));
    from = messages.length;
  }
  for (const [index, message] of messages.entries()) {
    if (index > from || (index === from && (!known || hasId(message)))) {
      state.restarted = isCannedReply(messages[index + 1] ?? {});
      readMessage(reading, message);
    } else if (index >= from - MESSAGES_REMEMBERED) seen.add(fingerprint(textOf(message.id)));
  }
  releaseHeld(reading);
  if (state.compression) state.compression.copying = false;
}
