import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import type { JsonObject } from "@/lib/core/json";
import { findHarness } from "@/lib/harnesses/registry";
import { createTracker, track } from "@/lib/health/tracker";
import { openContainer } from "@/lib/transcripts/containers";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import { readRecords } from "@/lib/transcripts/lines";

export const fixture = (name: string) =>
  fileURLToPath(new URL(`../fixtures/transcripts/${name}`, import.meta.url));

export const EXPECTED: Record<
  string,
  { stats: object; humanPrompts: string[]; compactionTriggers: string[] }
> = JSON.parse(readFileSync(fixture("expected.json"), "utf8"));

export const parseLines = (text: string): JsonObject[] =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const recordsOf = (path: string) => parseLines(readFileSync(path, "utf8"));

/** The records of a file of any kind that holds one session, as the archive gets them. */
export async function linesOf(path: string) {
  const container = await openContainer(path);
  if (container) return [...container.conversations[0]!.records(0)].flatMap(({ text }) => text ?? []);
  const lines: string[] = [];
  for await (const { records } of readRecords(path)) lines.push(...records.map(({ text }) => text));
  return lines;
}

/** With `resumeAt`, the reader is saved as JSON text and made anew before each record that it picks. */
export function eventsOf(harnessId: string, records: JsonObject[], resumeAt = (_index: number) => false) {
  const harness = findHarness(harnessId)!;
  const events: TranscriptEvent[] = [];
  let reader = harness.createReader();
  for (const [index, record] of records.entries()) {
    if (resumeAt(index)) reader = harness.createReader(JSON.parse(JSON.stringify(reader.save())));
    reader.read(record, (event) => events.push(event));
  }
  return events;
}

export function trackerOf(events: TranscriptEvent[]) {
  const tracker = createTracker();
  for (const event of events) track(tracker, event);
  return tracker;
}

export const only = <Kind extends TranscriptEvent["kind"]>(kind: Kind, events: TranscriptEvent[]) =>
  events.filter((event): event is Extract<TranscriptEvent, { kind: Kind }> => event.kind === kind);

export function scratchFile(content: string | Buffer) {
  const folder = mkdtempSync(join(tmpdir(), "watchbill-file-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "file"), content);
  return join(folder, "file");
}
