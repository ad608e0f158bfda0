import { hash } from "node:crypto";
import { clip, storable } from "@/lib/core/text";
import type { Level } from "@/lib/health/model";
import { workingTime } from "@/lib/health/pace";
import type { EventBase, Spent, UsageEvent } from "@/lib/transcripts/events";
import type { Folded } from "./state";

/** A gateway may number its responses from 1, so a shorter id is not taken to be unique in the world. */
const UNIQUE_ID_LENGTH = 16;
const MAX_ID_LENGTH = 200;
const MAX_MODEL_LENGTH = 200;
/** Inline sub-agents can write between the lines of a response. */
const RECENT_CALLS = 8;

/** One response. `level` is the session's once it had come, and `ms` the working time that led up to it. */
export interface Call extends Spent {
  key: string;
  at: number;
  model: string;
  level: Level;
  ms: number;
}

export interface CallState {
  recent: { id: string; key: string }[];
  repliedAt: number | null;
}

/** Short, and the same wherever the same parts are met. */
export function keyOf(...parts: (string | number | null)[]): string {
  return hash("sha256", parts.join("\n"), "base64url").slice(0, 16);
}

/** The key is the same in every file that holds the response. Its last line has the final counts. */
export function noteCall({ state, tracker, calls }: Folded, event: EventBase & UsageEvent, at: number): void {
  const { recent, repliedAt } = state.calls;
  const id = event.replyId?.slice(0, MAX_ID_LENGTH) ?? "";
  let key = id ? recent.findLast((call) => call.id === id)?.key : undefined;
  let ms = 0;
  if (!key) {
    key =
      id.length >= UNIQUE_ID_LENGTH
        ? keyOf(id)
        : keyOf(id, event.recordId ?? `${at} ${state.items} ${event.contextTokens}`);
    if (recent.push({ id, key }) > RECENT_CALLS) recent.shift();
    if (!event.sidechain) {
      ms = workingTime(repliedAt, at);
      state.calls.repliedAt = at;
    }
  }
  const known = calls.get(key);
  if (known) {
    Object.assign(known, event.spent);
    return;
  }
  const model =
    event.model && event.model !== tracker.model
      ? storable(clip(event.model, MAX_MODEL_LENGTH))
      : (tracker.model ?? "");
  calls.set(key, { key, at, model, level: state.sample?.level ?? "green", ms, ...event.spent });
}
