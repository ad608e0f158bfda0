import type { Json, JsonObject } from "@/lib/core/json";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import type { WakeRoute } from "@/lib/wake/routes";

/** Turns one file's records into events, in file order. */
export interface FormatReader {
  /** Never throws, whatever the record holds. Returns false for a record type it does not know. */
  read(record: JsonObject, emit: (event: TranscriptEvent) => void): boolean;
  /** Small and bounded. A reader resumed from it emits what this one would have. */
  save(): Json;
}

/** Where a harness compacts by itself, for one window size. */
export interface ContextTier {
  limit: number;
  window: number;
}

export interface ModelFacts {
  model: string | null;
  version: string | null;
  /** The window, when the transcript states it. */
  window: number | null;
}

export interface Harness {
  id: string;
  label: string;
  /** Rises when a change to the reader should re-derive history from the archive. */
  readerVersion: number;
  /** The harness's home folder for this user. It may not exist. */
  homeFolder(env: Readonly<Record<string, string | undefined>>, userHome: string): string;
  /** The folders inside its home that hold transcripts. Nothing else there is read. */
  transcriptFolders: readonly string[];
  /** Its compaction drops tool results, and with them the body of every message that the agent has read. */
  losesMailAtCompaction?: boolean;
  /** Its compaction leaves the latest messages in the context, beside the summary. */
  keepsLatestAtCompaction?: boolean;
  /** Arguments that it offers its model on every tool, and passes on to an MCP server that knows nothing of them. */
  addedToolArguments?: readonly string[];
  /** The routes that can wake it, besides a webhook. */
  wakeRoutes?: readonly WakeRoute[];
  /** What a person does so that its sessions can be woken, or compacted. Commands stand between backticks. */
  reachFixes: { wake: string; compact: string };
  /** The id of the harness whose format it writes. A file is that one's unless an early record is recognised as its own. */
  buildsOn?: string;
  /** True when this record can only come from this harness, or from one that builds on it. */
  recognises(record: JsonObject): boolean;
  /** What stays the same when the harness rewrites a record. Null for a record of any other format. */
  essenceOf?(record: JsonObject): string | null;
  createReader(saved?: Json): FormatReader;
  /** The known tiers for a model, the default first and the rest rising. Empty when none is known. */
  contextTiers(facts: ModelFacts): readonly ContextTier[];
}
