import { clip, storable } from "@/lib/core/text";
import type { TranscriptEvent } from "../events";
import { type ItemEvent, isItem } from "../items";
import { MARK } from "./marks";
import type { Outline } from "./model";

const MAX_TOOL_NAME = 100;

function markOf(event: ItemEvent): string {
  switch (event.kind) {
    case "reply":
      return event.channel === "text" ? MARK.reply : MARK.thinking;
    case "tool-call":
      return MARK.call;
    case "tool-result":
      return event.outcome === "ok" || event.outcome === "failed" ? MARK[event.outcome] : MARK.stopped;
    case "notice":
      return event.topic === "error" ? MARK.error : MARK.notice;
    default:
      return MARK[event.kind];
  }
}

/** Builds an outline from a session's events, in their order. */
export class Outliner {
  private readonly marks: string[] = [];
  private readonly links: Outline["links"] = [];
  private readonly tokens: Outline["tokens"] = [];
  private readonly durations: Outline["durations"] = [];
  private readonly tools = new Map<string, number>();
  private readonly openCalls = new Map<string, { index: number; at: number | null }>();
  /** What the model has written since its last count of tokens. Most formats record the count afterwards. */
  private uncounted: number[] = [];
  /** This turn's last count, which stands in until the next. Early Codex records it before the reply. */
  private context: number | null = null;

  get length(): number {
    return this.marks.length;
  }

  read(event: TranscriptEvent): void {
    if (isItem(event)) this.add(event);
    else if (event.kind === "usage" && !event.sidechain) {
      this.context = event.contextTokens;
      for (const index of this.uncounted.splice(0)) this.tokens[index] = this.context;
    }
  }

  private add(event: ItemEvent): void {
    const index = this.length;
    const { kind, sidechain, at } = event;
    let link: number | null = null;
    let duration: number | null = null;
    if (kind === "tool-call") {
      const name = storable(clip(event.name, MAX_TOOL_NAME));
      link = this.tools.get(name) ?? this.tools.size;
      this.tools.set(name, link);
      this.openCalls.set(event.callId, { index, at });
    } else if (kind === "tool-result") {
      const call = this.openCalls.get(event.callId);
      this.openCalls.delete(event.callId);
      link = call?.index ?? null;
      // Equal times come from a format that stamps both at once, and say nothing.
      if (call?.at && at !== null && at > call.at) duration = at - call.at;
    } else if ((kind === "prompt" || kind === "compaction") && !sidechain) {
      this.uncounted = [];
      this.context = null;
    }
    const counted = (kind === "reply" || kind === "tool-call") && !sidechain;
    if (counted) this.uncounted.push(index);
    this.marks.push(sidechain ? markOf(event).toUpperCase() : markOf(event));
    this.links.push(link);
    this.tokens.push(counted ? this.context : null);
    this.durations.push(duration);
  }

  since(wanted: number): Outline {
    const from = Math.min(wanted, this.length);
    return {
      from,
      marks: this.marks.slice(from).join(""),
      links: this.links.slice(from),
      tokens: this.tokens.slice(from),
      durations: this.durations.slice(from),
      tools: [...this.tools.keys()],
      settled: this.uncounted[0] ?? this.length,
    };
  }
}
