import type { Json, JsonObject } from "@/lib/core/json";
import type {
  EnvironmentEvent,
  EventBody,
  NoticeEvent,
  Spent,
  ToolCallEvent,
  ToolOutcome,
  ToolResultEvent,
  TranscriptEvent,
} from "@/lib/transcripts/events";
import { objectOf, textOf, timeOf } from "./fields";
import { fingerprint, SeenIds } from "./seen-ids";
import type { FormatReader } from "./types";

type Environment = Omit<EnvironmentEvent, "kind">;
export type ToolCall = Omit<ToolCallEvent, "kind" | "callId">;

const MAX_ENVIRONMENT_TEXT = 1000;
const CALL_SALT = -1;
const RESULT_SALT = -2;

/** What every format reader needs while it works through a file. `state` is the format's own. */
export class Reading<State extends JsonObject> {
  readonly state: State;
  readonly seen: SeenIds;
  readonly environment: Environment;
  /** These describe the record in hand, and are stamped on its events. */
  recordId: string | null = null;
  sidechain = false;
  private timestamp: Json | undefined;
  private time: number | null | undefined;
  private sink: (event: TranscriptEvent) => void = () => {};

  constructor(initial: State, saved: Json | undefined) {
    const { state, seen, environment } = objectOf(saved);
    this.state = structuredClone({ ...initial, ...objectOf(state) });
    this.seen = new SeenIds(textOf(seen));
    this.environment = { ...objectOf(environment) };
  }

  begin(record: JsonObject, sink: (event: TranscriptEvent) => void): void {
    this.sink = sink;
    this.timestamp = record.timestamp;
    this.time = undefined;
    this.recordId = null;
    this.sidechain = false;
  }

  /** For a record that keeps its time elsewhere, or holds several messages. */
  dateAs(timestamp: Json | undefined): void {
    this.timestamp = timestamp;
    this.time = undefined;
  }

  /** Parsed on demand, since many records yield no event. */
  get at(): number | null {
    this.time ??= timeOf(this.timestamp);
    return this.time;
  }

  /** For rare events. The frequent ones have methods that build them in one piece, which is much faster. */
  emit(body: EventBody): void {
    this.sink({ at: this.at, recordId: this.recordId, sidechain: this.sidechain, ...body });
  }

  /** Emits those fields that have a value, and a new one. */
  observe(fields: Environment): void {
    let changed: Environment | undefined;
    for (const name in fields) {
      const field = name as keyof Environment;
      const given = fields[field];
      if (!given || given === this.environment[field]) continue;
      const value = typeof given === "string" ? given.slice(0, MAX_ENVIRONMENT_TEXT) : given;
      if (value !== this.environment[field]) changed = { ...changed, [field]: value };
    }
    if (!changed) return;
    Object.assign(this.environment, changed);
    this.emit({ kind: "environment", ...changed });
  }

  notice(topic: NoticeEvent["topic"], text: string): void {
    if (text.trim()) this.emit({ kind: "notice", topic, text });
  }

  reply(channel: "text" | "thinking", text: string, mayEndTurn: boolean = false): void {
    const { at, recordId, sidechain } = this;
    if (text.trim())
      this.sink({ kind: "reply", at, recordId, sidechain, channel, text, ...(mayEndTurn && { mayEndTurn }) });
  }

  usage(replyId: string | null, contextTokens: number, spent: Spent, model?: string): void {
    const { at, recordId, sidechain } = this;
    this.sink({ kind: "usage", at, recordId, sidechain, replyId, contextTokens, spent, model });
  }

  hasCall(callId: string): boolean {
    return this.seen.has(fingerprint(callId, CALL_SALT));
  }

  /** False for a call that was already emitted. */
  call(callId: string, { name, subject, input, reads, writes, edits }: ToolCall): boolean {
    if (!callId || !this.seen.add(fingerprint(callId, CALL_SALT))) return false;
    const { at, recordId, sidechain } = this;
    this.sink({
      kind: "tool-call",
      at,
      recordId,
      sidechain,
      callId,
      name,
      subject,
      input,
      reads,
      writes,
      edits,
    });
    return true;
  }

  result(
    callId: string,
    outcome: ToolOutcome,
    output: string,
    { pictures, agentId }: Pick<ToolResultEvent, "pictures" | "agentId"> = {},
  ): void {
    if (!callId || !this.seen.add(fingerprint(callId, RESULT_SALT))) return;
    const { at, recordId, sidechain } = this;
    this.sink({ kind: "tool-result", at, recordId, sidechain, callId, outcome, output, pictures, agentId });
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
      reading.begin(record, emit);
      return readRecord(reading, record);
    },
    save: () => ({
      state: structuredClone(reading.state),
      seen: reading.seen.save(),
      environment: { ...reading.environment },
    }),
  };
}
