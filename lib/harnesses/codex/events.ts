import type { JsonObject } from "@/lib/core/json";
import type { TurnEndEvent } from "@/lib/transcripts/events";
import { contentText, countImages, countOf, isObject, objectOf, textOf } from "../fields";
import { readPrompt } from "./dialogue";
import { type CodexReading, isCopy } from "./state";
import { readOperation } from "./tools";

const RATE_LIMIT = /usage[_ ]limit|rate[_ ]limit|too many requests|\b429\b/i;

function readTokenCount(reading: CodexReading, info: JsonObject): void {
  reading.observe({ window: countOf(info.model_context_window) });
  const last = objectOf(info.last_token_usage);
  const contextTokens = countOf(last.input_tokens);
  const outputTokens = countOf(last.output_tokens);
  const total = objectOf(info.total_token_usage).total_tokens;
  const replyId = `${typeof total === "number" ? total : ""}-${contextTokens}-${outputTokens}`;
  // The count beside a compaction has no input, and a repeat after it would refill the gauge.
  if (contextTokens === 0 || isCopy(reading, replyId) || replyId === reading.state.usage) return;
  reading.state.usage = replyId;
  reading.state.contextTokens = contextTokens;
  const cacheRead = Math.min(countOf(last.cached_input_tokens), contextTokens);
  const cacheWrite = Math.min(countOf(last.cache_write_input_tokens), contextTokens - cacheRead);
  const spent = {
    input: contextTokens - cacheRead - cacheWrite,
    cacheRead,
    cacheWrite,
    output: outputTokens,
  };
  // Counts have no id, and two unrelated sessions can open with the same ones.
  reading.usage(`${reading.state.origin} ${replyId}`, contextTokens, spent);
}

function endTurn(reading: CodexReading, reason: TurnEndEvent["reason"]): void {
  Object.assign(reading.state, { trigger: null, worked: false, prompt: null, scripts: [], failedItems: [] });
  reading.emit({ kind: "turn-end", reason });
}

function readError(reading: CodexReading, error: JsonObject): void {
  const message = textOf(error.message);
  reading.notice("error", message);
  endTurn(
    reading,
    RATE_LIMIT.test(`${textOf(error.codex_error_info)} ${message}`) ? "rate-limited" : "error",
  );
  reading.state.failedTurn = true;
}

function readItem(reading: CodexReading, item: JsonObject): void {
  if (item.type === "UserMessage")
    readPrompt(reading, "item", contentText(item.content), countImages(item.content));
  else if (item.type === "HookPrompt") reading.notice("hook", contentText(item.fragments));
  else readOperation(reading, item);
}

function readUserMessage(reading: CodexReading, payload: JsonObject): void {
  if ((payload.kind ?? "plain") !== "plain") return;
  const images = [payload.images, payload.local_images].filter(Array.isArray).flat().length;
  readPrompt(reading, "event", textOf(payload.message), images);
}

/** Most events echo an item of the model's history, and are passed over. */
export function readEvent(reading: CodexReading, payload: JsonObject): void {
  const { state } = reading;
  switch (payload.type) {
    case "token_count":
      readTokenCount(reading, objectOf(payload.info));
      break;
    case "user_message":
      readUserMessage(reading, payload);
      break;
    case "item_completed":
      readItem(reading, objectOf(payload.item));
      break;
    case "task_started":
    case "turn_started":
      state.trigger = textOf(objectOf(payload.turn_attribution).turn_trigger).slice(0, 40);
      state.worked = false;
      state.failedTurn = false;
      reading.observe({ window: countOf(payload.model_context_window) });
      break;
    case "task_complete":
    case "turn_complete":
      if (state.failedTurn || isCopy(reading, "complete")) break;
      if (isObject(payload.error)) readError(reading, payload.error);
      else endTurn(reading, "completed");
      break;
    case "turn_aborted":
      if (!isCopy(reading, "aborted")) endTurn(reading, "interrupted");
      break;
    case "error":
      if (!isCopy(reading, "error")) readError(reading, payload);
      break;
    case "thread_name_updated":
      reading.observe({ title: textOf(payload.thread_name) });
      break;
    case "thread_rolled_back":
      reading.notice("system", "The conversation was rolled back to an earlier turn.");
      break;
  }
}
