import { fingerprint } from "@/lib/harnesses/seen-ids";
import type { Loaded, TranscriptEvent } from "@/lib/transcripts/events";
import { injectedIn } from "./wording";

/** What a transcript shows to have entered one context, from a start or a compaction on. Files are kept as hashes. */
export interface Shown {
  since: number;
  /** Until the model has replied, more may be on its way. */
  replied: boolean;
  /** When the harness listed all that it had loaded. Null if it did not. */
  listedAt: number | null;
  loaded: number[];
  marks: number[];
  injected: number[];
  read: number[];
  /** There was more than is kept here, so a file that is absent may still have been seen. */
  overflowed: boolean;
}

export interface Trail {
  /** The folder in which the session began. */
  dir: string | null;
  now: Shown | null;
  /** The context before a compaction, until the model replies in the new one. */
  before: Shown | null;
  open: { id: string; paths: string[] }[];
  /** Newest first. */
  recentFiles: string[];
  skills: string[];
  toolsUnrecorded: boolean;
}

const LIMITS = { hashes: 600, open: 20, recentFiles: 5, skills: 30, path: 500 };

export function emptyTrail(): Trail {
  return {
    dir: null,
    now: null,
    before: null,
    open: [],
    recentFiles: [],
    skills: [],
    toolsUnrecorded: false,
  };
}

/** Paths differ at their ends. */
export function hashOfPath(path: string): number {
  return fingerprint(path.slice(-128), path.length);
}

function begin(since: number): Shown {
  return {
    since,
    replied: false,
    listedAt: null,
    loaded: [],
    marks: [],
    injected: [],
    read: [],
    overflowed: false,
  };
}

function note(shown: Shown, list: number[], hashes: readonly number[]): void {
  for (const hash of hashes) {
    if (list.includes(hash)) continue;
    if (list.length < LIMITS.hashes) list.push(hash);
    else shown.overflowed = true;
  }
}

function toFront(list: readonly string[], paths: readonly string[], max: number): string[] {
  return [...new Set([...paths.filter(({ length }) => length <= LIMITS.path).reverse(), ...list])].slice(
    0,
    max,
  );
}

function noteLoaded(
  trail: Trail,
  shown: Shown,
  { paths = [], marks = [], skill, complete }: Loaded,
  at: number,
): void {
  note(shown, shown.loaded, paths.map(hashOfPath));
  note(shown, shown.marks, marks);
  if (complete) shown.listedAt ??= at;
  if (skill) trail.skills = toFront(trail.skills, paths, LIMITS.skills);
}

export function followTrail(trail: Trail, event: TranscriptEvent, at: number): void {
  trail.now ??= begin(at);
  const shown = trail.now;
  if (event.kind === "reply" || event.kind === "tool-call") {
    shown.replied = true;
    trail.before = null;
  }
  if (event.kind === "environment") {
    trail.dir ??= event.cwd ?? null;
    trail.toolsUnrecorded ||= event.toolsUnrecorded === true;
    if (event.loaded) noteLoaded(trail, shown, event.loaded, at);
  } else if (event.kind === "notice" && event.topic === "hook") {
    note(shown, shown.injected, injectedIn(event.text).map(hashOfPath));
  } else if (event.kind === "tool-call" && event.reads.length + event.writes.length > 0) {
    const paths = [...event.reads, ...event.writes].filter(({ length }) => length <= LIMITS.path);
    trail.open = [...trail.open, { id: event.callId, paths }].slice(-LIMITS.open);
  } else if (event.kind === "tool-result" && trail.open.length > 0) {
    const call = trail.open.find(({ id }) => id === event.callId);
    trail.open = trail.open.filter((each) => each !== call);
    if (!call || event.outcome !== "ok") return;
    note(shown, shown.read, call.paths.map(hashOfPath));
    trail.recentFiles = toFront(trail.recentFiles, call.paths, LIMITS.recentFiles);
  } else if (event.kind === "compaction") {
    if (shown.replied) trail.before = shown;
    trail.now = begin(at);
  }
}
