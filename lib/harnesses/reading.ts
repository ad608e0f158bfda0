import type { Json, JsonObject } from "@/lib/core/json";
import type {
  EnvironmentEvent,
  EventBody,
  NoticeEvent,
  ToolCallEvent,
  ToolOutcome,
  TranscriptEvent,
} from "@/lib/transcripts/events";
import { objectOf, textOf, timeOf } from "./fields";
import { SeenIds } from "./seen-ids";
import type { FormatReader } from "./types";

type Environment = Omit<EnvironmentEvent, "kind">;
export type ToolCall = Omit<ToolCallEvent, "kind" | "callId">;

const MAX_ENVIRONMENT_TEXT = 1000;

/** What every format reader needs while it works through a file. `state` is the format's own. */
export class Reading<State extends JsonObject> {
  readonly state: State;
  readonly seen: SeenIds;
  readonly environment: Environment;
  /** These three describe the record in hand, and are stamped on its events. */
  at: number | null = null;
  recordId: string | null = null;
  sidechain = false;
  sink: (event: TranscriptEvent) => void = () => {};

  constructor(initial: State, saved: Json | undefined) {
    const { state, seen, environment } = objectOf(saved);
    this.state = { ...initial, ...structuredClone(objectOf(state)) };
    this.seen = new SeenIds(textOf(seen));
    this.environment = { ...objectOf(environment) };
  }

  emit(body: EventBody): void {
    const event = body as TranscriptEvent;
    event.at = this.at;
    event.recordId = this.recordId;
    event.sidechain = this.sidechain;
    this.sink(event);
  }

  /** Emits those fields that have a value, and a new one. */
  observe(fields: Environment): void {
    let changed: Environment | undefined;
    for (const name in fields) {
      const field = name as keyof Environment;
      const given = fields[field];
      const value = typeof given === "string" ? given.slice(0, MAX_ENVIRONMENT_TEXT) : given;
      if (value && value !== this.environment[field]) changed = { ...changed, [field]: value };
    }
    if (!changed) return;
    Object.assign(this.environment, changed);
    this.emit({ kind: "environment", ...changed });
  }

  notice(topic: NoticeEvent["topic"], text: string): void {
    if (text.trim()) this.emit({ kind: "notice", topic, text });
  }

  reply(channel: "text" | "thinking", text: string): void {
    if (text.trim()) this.emit({ kind: "reply", channel, text });
  }

  hasCall(callId: string): boolean {
    return this.seen.has(`>${callId}`);
  }

  /** False for a call that was already emitted. */
  call(callId: string, call: ToolCall): boolean {
    if (!callId || !this.seen.add(`>${callId}`)) return false;
    this.emit({ kind: "tool-call", callId, ...call });
    return true;
  }

  result(callId: string, outcome: ToolOutcome, output: string): void {
    if (callId && this.seen.add(`<${callId}`)) this.emit({ kind: "tool-result", callId, outcome, output });
  }
}

export function createFormatReader<State extends JsonObject>(
  initial: State,
  saved: Json | undefined,
  readRecord: (reading: Reading<State>, record: JsonObject) => boolean,
): FormatReader {
  const reading = new Reading(initial, saved);
  return {
    read(record, emit) {
      reading.sink = emit;
      reading.at = timeOf(record.timestamp);
      reading.recordId = null;
      reading.sidechain = false;
      return readRecord(reading, record);
    },
    save: () => ({
      state: structuredClone(reading.state),
      seen: reading.seen.save(),
      environment: { ...reading.environment },
    }),
  };
}
