import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findHarness } from "@/lib/harnesses/registry";
import { assessAlone, examineFile } from "@/lib/health/examine-file";
import { statsOf } from "@/lib/health/tracker";
import { noProblems } from "@/lib/transcripts/problems";
import { redactRecordLine } from "@/lib/transcripts/redact";
import {
  EXPECTED,
  eventsOf,
  fixture,
  linesOf,
  only,
  parseLines,
  recordsOf,
  trackerOf,
} from "@/tests/support/formats";

describe.each(Object.entries(EXPECTED))("%s", (name, expected) => {
  const harness = name.split("/")[0]!;

  it("gives the figures of the script that drove it", async () => {
    expect(await examineFile(fixture(name))).toMatchObject({
      harness,
      stats: expected.stats,
      problems: noProblems(),
    });
    const events = eventsOf(harness, recordsOf(fixture(name)));
    const typed = only("prompt", events).filter(({ origin }) => origin === "human");
    expect(typed.map(({ text }) => text)).toEqual(expected.humanPrompts);
    expect(only("compaction", events).map(({ trigger }) => trigger)).toEqual(expected.compactionTriggers);
    expect(only("identity", events)).toMatchObject([
      { role: name.includes("subagent") ? "subagent" : "main" },
    ]);
  });

  it("gives the same figures when its history is written twice", () => {
    const records = recordsOf(fixture(name));
    expect(statsOf(trackerOf(eventsOf(harness, [...records, ...records])))).toEqual(expected.stats);
  });
});

const shared = process.env.WATCHBILL_TEST_SHARED;

describe.skipIf(!shared)("other people's transcripts", () => {
  const path = (name: string) => join(shared ?? "", "transcripts/public", name);
  const all: [string, Record<string, string | number | null>][] = shared
    ? Object.entries(JSON.parse(readFileSync(path("expected.json"), "utf8")))
    : [];
  const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

  it.each(all)("%s gives its figures, also when redacted, resumed and repeated", async (name, expected) => {
    const { harness, ...figures } = expected;
    const stats = Object.fromEntries(Object.entries(figures).map(([key, value]) => [camelCase(key), value]));
    expect(await examineFile(path(name))).toMatchObject({ harness, stats, problems: noProblems() });

    const records = parseLines((await linesOf(path(name))).map((line) => redactRecordLine(line)).join("\n"));
    const events = eventsOf(String(harness), records, (index) => index % 37 === 0);
    expect(events).toEqual(eventsOf(String(harness), records));
    expect(statsOf(trackerOf(events))).toMatchObject(stats);
    expect(statsOf(trackerOf(eventsOf(String(harness), [...records, ...records])))).toMatchObject(stats);
  });

  it("are yellow or worse just before each automatic compaction", async () => {
    const found = all.map(async ([name, { harness }]) => {
      const events = eventsOf(
        String(harness),
        (await linesOf(path(name))).map((line) => JSON.parse(line)),
      );
      return only("compaction", events)
        .filter(({ trigger }) => trigger === "auto")
        .map((compaction) => trackerOf(events.slice(0, events.indexOf(compaction))))
        .map((tracker) => [harness, assessAlone(tracker, findHarness(String(harness))!, null).level]);
    });
    const levels = (await Promise.all(found)).flat();
    expect(levels.filter(([harness]) => harness === "claude-code")).toHaveLength(2);
    expect(levels.filter(([, level]) => level === "green")).toEqual([]);
  });
});
