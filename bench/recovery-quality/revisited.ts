import type { TranscriptEvent } from "@/lib/transcripts/events";

/** A file or a ref, and whether a text names it. */
export interface Revisited {
  kind: "file" | "ref";
  isNamedIn(text: string): boolean;
}

function filesOf(events: readonly TranscriptEvent[]): Set<string> {
  const cwd = events.flatMap((event) => (event.kind === "environment" && event.cwd ? [event.cwd] : []))[0];
  const paths = events.flatMap((event) =>
    event.kind === "tool-call" ? [...event.reads, ...event.writes] : [],
  );
  return new Set(
    paths.map((path) => (cwd && path.startsWith(`${cwd}/`) ? path.slice(cwd.length + 1) : path)),
  );
}

function refsIn(text: string): string[] {
  return [...text.matchAll(/(?:#|\/pull\/|\/issues\/|\bgh (?:pr|issue) \w+ |\bPR )(\d{1,6})\b/g)].map(
    (match) => match[1] ?? "",
  );
}

function refsOf(events: readonly TranscriptEvent[]): Set<string> {
  return new Set(
    events.flatMap((event) => {
      if (event.kind === "tool-call") return refsIn(event.subject);
      return event.kind === "prompt" || event.kind === "reply" ? refsIn(event.text) : [];
    }),
  );
}

/** The shortest end of a path that no other of the files shares. */
function shortName(path: string, files: readonly string[]): string {
  const parts = path.split("/");
  const ends = parts.map((_, index) => parts.slice(-1 - index).join("/"));
  return (
    ends.find((end) => files.every((other) => other === path || !`/${other}`.endsWith(`/${end}`))) ?? path
  );
}

function namesPath(text: string, name: string): boolean {
  return text.split(/[^\w./@+-]+/).some((word) => `/${word.replace(/\.$/, "")}`.endsWith(`/${name}`));
}

/** The files that the agent read or wrote, and the refs it named, both before a compaction and after it. */
export function revisited(
  before: readonly TranscriptEvent[],
  after: readonly TranscriptEvent[],
): Revisited[] {
  const settings = before.filter((event) => event.kind === "environment");
  const [earlierFiles, laterFiles] = [[...filesOf(before)], filesOf([...settings, ...after])];
  const laterRefs = refsOf(after);
  const files = earlierFiles
    .filter((path) => laterFiles.has(path))
    .map((path) => shortName(path, earlierFiles));
  const refs = [...refsOf(before)].filter((ref) => laterRefs.has(ref));
  return [
    ...files.map((name): Revisited => ({ kind: "file", isNamedIn: (text) => namesPath(text, name) })),
    ...refs.map((ref): Revisited => ({ kind: "ref", isNamedIn: (text) => refsIn(text).includes(ref) })),
  ];
}
