import type { Json } from "@/lib/core/json";

/** The one event model. Format readers produce it; everything after them is blind to the harness. */
export type TranscriptEvent = EventBase & EventBody;

export interface EventBase {
  /** Epoch milliseconds as recorded. They may run backwards, so file order decides. */
  at: number | null;
  /** The harness's id for the record, which a fork's or a resume's copy shares. */
  recordId: string | null;
  /** A sub-agent's work kept inline in its parent's file. It counts in the tool figures only. */
  sidechain: boolean;
}

export type EventBody =
  | IdentityEvent
  | EnvironmentEvent
  | PromptEvent
  | AttachmentEvent
  | ReplyEvent
  | UsageEvent
  | ToolCallEvent
  | ToolResultEvent
  | CompactionEvent
  | SummaryEvent
  | NoticeEvent
  | TurnEndEvent;

/** Which conversation the file holds. Emitted once, as early as the records allow. */
export interface IdentityEvent {
  kind: "identity";
  /** Unique within the harness; a sub-agent's differs from its parent's. */
  sessionId: string;
  /** A summariser is the harness's own compaction call: archived, but no session of a seat. */
  role: "main" | "subagent" | "summariser";
  parentSessionId: string | null;
  /** The session whose history this one opens by repeating, where the copies bear new times. */
  forkOf?: string;
}

/** Carries only the fields that changed. */
export interface EnvironmentEvent {
  kind: "environment";
  cwd?: string;
  branch?: string;
  remoteUrl?: string;
  /** A pull request that the harness tied to this session. */
  pullRequestUrl?: string;
  model?: string;
  version?: string;
  window?: number;
  title?: string;
  /** The name the user gave the agent. */
  agentName?: string;
  /** The format leaves out tool calls and token counts, so their figures are unknown. */
  toolsUnrecorded?: true;
  loaded?: Loaded;
}

/** Files that the harness has put into the context. */
export type Loaded = {
  paths?: string[];
  /** Hashes of paragraphs, where the record has their text and no path. */
  marks?: number[];
  /** They are invoked skills, oldest first. */
  skill?: boolean;
  /** With this, all that opens the context has been listed. */
  complete?: boolean;
};

/** Base64, bare or as a `data:` address. Empty where the record only names a file. No address is ever fetched. */
export type Picture = string;

/** The next prompt's pictures, where a format keeps them in a record of their own. */
export interface AttachmentEvent {
  kind: "attachment";
  pictures: readonly Picture[];
}

/** Opens a turn. Only `human` prompts count as human turns. */
export interface PromptEvent {
  kind: "prompt";
  /** `wake`: a notification or a peer's message. `task`: written by a parent agent or a plan hand-off. */
  origin: "human" | "wake" | "task";
  text: string;
  images: number;
  pictures?: readonly Picture[];
}

export interface ReplyEvent {
  kind: "reply";
  channel: "text" | "thinking";
  text: string;
  /** The record does not say whether more follows, so this is the turn's end unless more does. */
  mayEndTurn?: true;
}

/** What a reply used up, in parts that do not overlap. Thinking is part of the output. */
export interface Spent {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** A real model call. A later event with the same `replyId` replaces the earlier one. */
export interface UsageEvent {
  kind: "usage";
  replyId: string | null;
  contextTokens: number;
  spent: Spent;
  /** Given where it may not be the session's own. */
  model?: string;
}

/** A change as the call states it. The diff is worked out only when somebody looks. */
export type FileEdit =
  /** `before` is null where the whole file is written. */
  | { path: string; before: string | null; after: string }
  /** Unified hunks for `path`, or without one an `apply_patch` text, which names its own files. */
  | { path: string | null; patch: string };

/** Emitted once per distinct call. */
export interface ToolCallEvent {
  kind: "tool-call";
  callId: string;
  name: string;
  /** What it acts on: the command, path or pattern. */
  subject: string;
  input: Json;
  reads: readonly string[];
  writes: readonly string[];
  edits?: readonly FileEdit[];
}

/** `refused` and `cancelled` count in the failure figure, but are not attempts. */
export type ToolOutcome = "ok" | "failed" | "refused" | "cancelled";

/** Emitted at most once per call. */
export interface ToolResultEvent {
  kind: "tool-result";
  callId: string;
  outcome: ToolOutcome;
  output: string;
  pictures?: readonly Picture[];
  /** The harness's id for the sub-agent that the call started. */
  agentId?: string;
}

export interface CompactionEvent {
  kind: "compaction";
  trigger: "auto" | "manual" | "unknown";
  tokensBefore: number | null;
}

/** What the harness kept at the compaction before it. Null text means it is encrypted. */
export interface SummaryEvent {
  kind: "summary";
  text: string | null;
  /** Earlier prompts that the harness kept word for word beside it. */
  retained?: readonly string[];
}

/** Machine text worth showing that is no part of the dialogue. */
export interface NoticeEvent {
  kind: "notice";
  topic: "command" | "hook" | "error" | "system";
  text: string;
}

export interface TurnEndEvent {
  kind: "turn-end";
  reason: "completed" | "interrupted" | "error" | "rate-limited" | "session-ended";
}
