import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fillingOf } from "@/lib/health/filling";
import { estimate, forecastOf } from "@/lib/health/forecast";
import { describeForecast } from "@/lib/health/forecast-text";
import { createTracker, track } from "@/lib/health/tracker";
import type { EventBody } from "@/lib/transcripts/events";

const MINUTE = 60_000;
const prompt: EventBody = { kind: "prompt", origin: "human", text: "go on", images: 0 };
const compaction: EventBody = { kind: "compaction", trigger: "auto", tokensBefore: null };
const usage = (contextTokens: number): EventBody => ({
  kind: "usage",
  replyId: null,
  contextTokens,
  spent: { input: contextTokens, cacheRead: 0, cacheWrite: 0, output: 1 },
});
const read = (path: string, length: number): EventBody[] => [
  { kind: "tool-call", callId: "c", name: "Read", subject: path, input: null, reads: [path], writes: [] },
  { kind: "tool-result", callId: "c", outcome: "ok", output: "x".repeat(length) },
];

/** Replies come `gap` apart. */
function follow(events: EventBody[], gap = MINUTE) {
  const tracker = createTracker();
  let at = 0;
  for (const [item, body] of events.entries()) {
    if (body.kind === "usage") at += gap;
    track(tracker, { ...body, at, recordId: null, sidechain: false }, item);
  }
  return tracker;
}

/** Turns of two replies, each of which adds 1,000 tokens. */
const steady = (turns: number) =>
  Array.from({ length: turns }, (_, n) => [
    prompt,
    usage(20_000 + n * 2000),
    usage(21_000 + n * 2000),
  ]).flat();

describe("the forecast", () => {
  it("follows a steady pace, and its range holds what that pace gives", () => {
    const { pace } = follow(steady(20));
    expect(estimate(pace, 40_000)).toEqual({ turns: 18.25, minutes: 40 });
    expect(forecastOf(pace, { tokens: 60_000, limit: 100_000 })).toEqual({
      turns: { low: 7, high: 42 },
      minutes: { low: 18, high: 130 },
    });
  });

  it("counts a night's pause as five minutes, and takes no times from a fork's copies", () => {
    expect(estimate(follow(steady(20), 600 * MINUTE).pace, 40_000)?.minutes).toBe(200);
    expect(estimate(follow(steady(20), 1).pace, 40_000)).toEqual({ turns: 18.25, minutes: null });
  });

  it("is unknown with few replies, without growth, without a limit, and until the reply after a compaction", () => {
    const at = (events: EventBody[], limit: number | null = 100_000) => {
      const tracker = follow(events);
      return forecastOf(tracker.pace, { tokens: tracker.lastContextTokens, limit });
    };
    expect(at(steady(2))).toBeNull();
    expect(at([prompt, ...[9, 8, 7, 6, 5, 4, 3].map((n) => usage(50_000 + n))])).toBeNull();
    expect(at(steady(9), null)).toBeNull();
    expect(at([...steady(9), compaction])).toBeNull();
    expect(at([...steady(9), compaction, usage(10_000)])).not.toBeNull();
  });

  it.each([
    [
      { turns: { low: 0, high: 1 }, minutes: { low: 0, high: 4 } },
      "Compacts within 1 turn, or up to 4 min of work",
    ],
    [
      { turns: { low: 2, high: 9 }, minutes: { low: 40, high: 250 } },
      "Compacts in 2–9 turns, or 40 min–5 h of work",
    ],
    [{ turns: { low: 200, high: 1100 }, minutes: null }, "Compacts in 200–1,100 turns"],
    [null, "Next compaction unknown"],
  ])("is put into words: %j", (forecast, text) => expect(describeForecast(forecast)).toBe(text));
});

it("names the largest results and files since the last compaction, with their places", () => {
  const small = Array.from({ length: 40 }, (_, n) => read(`/small-${n}`, 40)).flat();
  const { fill } = follow([
    ...read("/gone", 90_000),
    compaction,
    ...read("/twice", 4000),
    ...read("/once", 8000),
    ...small,
    ...read("/twice", 6000),
  ]);
  const { files, results, resultTokens } = fillingOf(fill, String);
  expect(files.slice(0, 2)).toEqual([
    { label: "/twice", tokens: 2500, uses: 2, item: 88 },
    { label: "/once", tokens: 2000, uses: 1, item: 6 },
  ]);
  expect(results.map(({ tokens }) => tokens)).toEqual([2000, 1500, 1000, 10, 10]);
  expect(fillingOf(fill, null)).toEqual({ resultTokens, results: [], files: [] });
  expect(resultTokens).toBe(4900);
});

it("any history gives ordered whole ranges, from a state of bounded size", () => {
  const step = fc.oneof(
    fc.constantFrom([prompt], [compaction]),
    fc.integer({ min: 1, max: 400_000 }).map((tokens) => [usage(tokens)]),
    fc.tuple(fc.nat(99), fc.nat(500)).map(([name, length]) => read(`/${name}`, length)),
  );
  const property = fc.property(
    fc.array(step, { minLength: 100, maxLength: 400 }),
    fc.integer({ min: -MINUTE, max: 9 * MINUTE }),
    (steps, gap) => {
      const { pace, fill, lastContextTokens: tokens } = follow(steps.flat(), gap);
      for (const range of Object.values(forecastOf(pace, { tokens, limit: 167_000 }) ?? {})) {
        if (range)
          expect([Number.isInteger(range.low + range.high), range.low >= 0, range.low < range.high]).toEqual([
            true,
            true,
            true,
          ]);
      }
      expect(JSON.stringify([pace, fill]).length).toBeLessThan(3500);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 60 });
});
