import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findHarness } from "@/lib/harnesses/registry";
import { assessAlone, examineFile } from "@/lib/health/examine-file";
import { statsOf } from "@/lib/health/tracker";
import { noProblems } from "@/lib/transcripts/problems";
import { redactRecordLine } from "@/lib/transcripts/redact";
import { EXPECTED, eventsOf, fixture, only, parseLines, recordsOf, trackerOf } from "@/tests/support/formats";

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
  const readable = all.filter(([, { harness }]) => findHarness(String(harness)));
  const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

  it.each(readable)(
    "%s gives its figures, also when redacted, resumed and repeated",
    async (name, expected) => {
      const { harness, ...figures } = expected;
      const stats = Object.fromEntries(
        Object.entries(figures).map(([key, value]) => [camelCase(key), value]),
      );
      expect(await examineFile(path(name))).toMatchObject({ harness, stats, problems: noProblems() });

      const records = parseLines(
        readFileSync(path(name), "utf8").split("\n").map(redactRecordLine).join("\n"),
      );
      const events = eventsOf(String(harness), records, (index) => index % 37 === 0);
      expect(events).toEqual(eventsOf(String(harness), records));
      expect(statsOf(trackerOf(events))).toMatchObject(stats);
      expect(statsOf(trackerOf(eventsOf(String(harness), [...records, ...records])))).toMatchObject(stats);
    },
  );

  it.each(all.filter((entry) => !readable.includes(entry)))(
    "%s is refused by name",
    async (name, { harness }) => {
      await expect(examineFile(path(name))).rejects.toThrow(
        harness === "gemini" ? /a Gemini CLI transcript/ : /a pi or OpenClaw/,
      );
    },
  );

  it("are yellow or worse just before each automatic compaction", () => {
    const levels = readable.flatMap(([name, { harness }]) => {
      const events = eventsOf(String(harness), recordsOf(path(name)));
      return only("compaction", events)
        .filter(({ trigger }) => trigger === "auto")
        .map((compaction) => trackerOf(events.slice(0, events.indexOf(compaction))))
        .map((tracker) => [harness, assessAlone(tracker, findHarness(String(harness))!, null).level]);
    });
    expect(levels.filter(([harness]) => harness === "claude-code")).toHaveLength(2);
    expect(levels.filter(([, level]) => level === "green")).toEqual([]);
  });
});
