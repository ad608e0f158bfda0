import type { Json } from "@/lib/core/json";
import { clip, plural, storable } from "@/lib/core/text";
import { diffsOf } from "./diffs";
import type { FileEdit, Picture, TranscriptEvent } from "./events";
import { decodePicture } from "./pictures";
import type { FileDiff, PictureState, TranscriptItem } from "./views";

const MAX_PROSE = 50_000;
const MAX_TOOL_TEXT = 10_000;
const MAX_LABEL = 1000;
const MAX_PICTURES = 100;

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

/** Field by field, so that a command or a patch reads as it was written, without JSON's escapes. */
export function inputText(input: Json): string {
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

/** All that can be found in an item. */
export function wholeText(event: ItemEvent): string {
  if (event.kind === "tool-call") return `${event.name}\n${event.subject}\n${inputText(event.input)}`;
  if (event.kind === "tool-result") return event.output;
  return event.kind === "compaction" ? "" : (event.text ?? "");
}

function pictureStates(
  pictures: readonly Picture[] = [],
  count: number = pictures.length,
): { pictures?: PictureState[] } {
  const length = Math.min(count, MAX_PICTURES);
  return length > 0
    ? { pictures: Array.from({ length }, (_, n) => decodePicture(pictures[n] ?? "").state) }
    : {};
}

export function toItem(
  event: ItemEvent,
  index: number,
  extent: "clipped" | "whole" = "clipped",
): TranscriptItem {
  const at = event.at === null ? null : new Date(event.at).toJSON();
  const base = { index, at, sidechain: event.sidechain };
  const label = (text: string): string => storable(clip(text, MAX_LABEL));
  let clipped = false;

  function shown(text: string, max: number): string {
    if (text.length <= max || extent === "whole") return storable(text);
    clipped = true;
    return `${storable(clip(text, max))}\n[${plural(text.length - max, "more character")} in the archive]`;
  }

  function changes(edits: readonly FileEdit[] = []): { diffs?: FileDiff[] } {
    const { diffs, clipped: cut } = diffsOf(edits, extent === "whole" ? Infinity : MAX_TOOL_TEXT);
    clipped ||= cut;
    return diffs.length > 0 ? { diffs } : {};
  }

  function build(): TranscriptItem {
    switch (event.kind) {
      case "prompt": {
        const { kind, origin, images } = event;
        return {
          ...base,
          kind,
          origin,
          images,
          text: shown(event.text, MAX_PROSE),
          ...pictureStates(event.pictures, images),
        };
      }
      case "reply":
        return { ...base, kind: event.kind, channel: event.channel, text: shown(event.text, MAX_PROSE) };
      case "tool-call": {
        const names = { callId: label(event.callId), name: label(event.name), subject: label(event.subject) };
        const input = shown(inputText(event.input), MAX_TOOL_TEXT);
        return { ...base, kind: event.kind, ...names, input, ...changes(event.edits) };
      }
      case "tool-result": {
        const { kind, outcome, agentId } = event;
        const output = shown(event.output, MAX_TOOL_TEXT);
        const extras = { ...pictureStates(event.pictures), ...(agentId && { agentId: label(agentId) }) };
        return { ...base, kind, outcome, callId: label(event.callId), output, ...extras };
      }
      case "compaction":
        return { ...base, kind: event.kind, trigger: event.trigger, tokensBefore: event.tokensBefore };
      case "summary":
        return { ...base, kind: event.kind, text: event.text && shown(event.text, MAX_PROSE) };
      case "notice":
        return { ...base, kind: event.kind, topic: event.topic, text: shown(event.text, MAX_TOOL_TEXT) };
    }
  }

  const item = build();
  return clipped ? { ...item, clipped } : item;
}
