import type { Json } from "@/lib/core/json";
import { clip, plural, storable } from "@/lib/core/text";
import type { TranscriptEvent } from "./events";
import type { TranscriptItem } from "./views";

const MAX_PROSE = 50_000;
const MAX_TOOL_TEXT = 10_000;
const MAX_LABEL = 1000;

export type ItemEvent = Extract<TranscriptEvent, { kind: TranscriptItem["kind"] }>;

/** True for the events that a person reads. They are numbered from 0 in each session. */
export function isItem(event: TranscriptEvent): event is ItemEvent {
  const { kind } = event;
  return (
    kind !== "identity" &&
    kind !== "environment" &&
    kind !== "usage" &&
    kind !== "turn-end" &&
    kind !== "attachment"
  );
}

function shown(text: string, max: number): string {
  if (text.length <= max) return storable(text);
  return `${storable(clip(text, max))}\n[${plural(text.length - max, "more character")} in the archive]`;
}

/** Field by field, so that a command or a patch reads as it was written, without JSON's escapes. */
function inputText(input: Json): string {
  const field = ([name, value]: [string, Json | undefined]): string => {
    const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
    return `${name}:${text.includes("\n") ? "\n" : " "}${text}`;
  };
  try {
    if (typeof input === "string") return input;
    const isObject = typeof input === "object" && input !== null && !Array.isArray(input);
    return isObject ? Object.entries(input).map(field).join("\n") : JSON.stringify(input, null, 2);
  } catch {
    return "[nested too deeply to show]";
  }
}

export function toItem(event: ItemEvent, index: number): TranscriptItem {
  const at = event.at === null ? null : new Date(event.at).toJSON();
  const base = { index, at, sidechain: event.sidechain };
  const label = (text: string): string => storable(clip(text, MAX_LABEL));
  switch (event.kind) {
    case "prompt": {
      const { kind, origin, images } = event;
      return { ...base, kind, origin, images, text: shown(event.text, MAX_PROSE) };
    }
    case "reply":
      return { ...base, kind: event.kind, channel: event.channel, text: shown(event.text, MAX_PROSE) };
    case "tool-call": {
      const names = { callId: label(event.callId), name: label(event.name), subject: label(event.subject) };
      return { ...base, kind: event.kind, ...names, input: shown(inputText(event.input), MAX_TOOL_TEXT) };
    }
    case "tool-result": {
      const { kind, outcome } = event;
      return {
        ...base,
        kind,
        outcome,
        callId: label(event.callId),
        output: shown(event.output, MAX_TOOL_TEXT),
      };
    }
    case "compaction":
      return { ...base, kind: event.kind, trigger: event.trigger, tokensBefore: event.tokensBefore };
    case "summary":
      return { ...base, kind: event.kind, text: event.text && shown(event.text, MAX_PROSE) };
    case "notice":
      return { ...base, kind: event.kind, topic: event.topic, text: shown(event.text, MAX_TOOL_TEXT) };
  }
}
