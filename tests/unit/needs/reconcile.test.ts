import fc from "fast-check";
import { expect, test } from "vitest";
import type { AlertKind } from "@/lib/alerts/views";
import type { Incident } from "@/lib/db/types";
import type { FoundNeed } from "@/lib/needs/found";
import { keyOf } from "@/lib/needs/keys";
import { reconcile } from "@/lib/needs/reconcile";
import { NEED_KINDS, type NeedKind } from "@/lib/needs/views";

const SECOND = 1000;
const MINUTE = 60_000;

/** One seat under a survey every second. */
function watch(muted: AlertKind[] = []) {
  let time = Date.parse("2026-01-01T00:00:00Z");
  let stored: Incident[] = [];
  const alerts: { id: string; kind: string; time: number }[] = [];
  const open = () => stored.filter(({ clearedAt }) => !clearedAt);
  return {
    alerts,
    open,
    kinds: () => alerts.map(({ kind }) => kind),
    /** The seat has these needs for that long, on evidence that was `age` old at first. */
    has(kinds: NeedKind[], ms: number, { age = 0, subjectId = "" } = {}) {
      const at = new Date(time - age).toISOString();
      const needs = kinds.map(
        (kind): FoundNeed => ({
          seatId: "s",
          name: "ada",
          kind,
          subjectId,
          reason: kind,
          detail: null,
          remedy: "reply",
          at,
        }),
      );
      for (const end = time + ms; time < end; time += SECOND) {
        stored = reconcile(stored, new Map(needs.map((need) => [keyOf(need), need])), muted, new Date(time));
        for (const { id, kind, alertedAt } of stored)
          if (alertedAt?.getTime() === time) alerts.push({ id, kind, time });
      }
    },
    snooze(ms: number) {
      for (const incident of open())
        Object.assign(incident, { snoozedUntil: new Date(time + ms), snoozedBy: "bo" });
    },
    snoozed: () => open().map(({ snoozedUntil }) => snoozedUntil !== null),
  };
}

test("a level that flaps is one incident, a worse one is another, and a better one is no news", () => {
  const seat = watch();
  for (let round = 0; round < 8; round++) {
    seat.has(["orange"], 20 * SECOND);
    seat.has([], MINUTE);
  }
  expect(seat.kinds()).toEqual(["orange"]);
  seat.has(["red"], 12 * MINUTE);
  seat.has(["orange"], MINUTE);
  expect(seat.kinds()).toEqual(["orange", "red"]);
  seat.has([], 11 * MINUTE);
  seat.has(["red"], MINUTE);
  expect(seat.kinds()).toEqual(["orange", "red", "red"]);
});

test("what passes at once, is muted, is no kind of alert or is history alerts nobody", () => {
  const seat = watch(["wake"]);
  seat.has(["waiting"], 3 * SECOND);
  seat.has(["wake", "stuck", "question"], MINUTE);
  seat.has(["red"], MINUTE, { age: 60 * MINUTE });
  expect(seat.kinds()).toEqual([]);
  seat.has(["red"], MINUTE);
  expect(seat.kinds()).toEqual(["red"]);
});

test("a second question alerts too, but not sooner than five minutes after the first", () => {
  const seat = watch();
  seat.has(["waiting"], 6 * SECOND);
  seat.has(["waiting"], 30 * SECOND);
  seat.has([], SECOND);
  seat.has(["waiting"], MINUTE);
  expect(seat.kinds()).toEqual(["waiting"]);
  seat.has(["waiting"], 10 * MINUTE, { age: MINUTE });
  expect(seat.kinds()).toEqual(["waiting", "waiting"]);
});

test("a snooze covers its incident and a lesser level until it ends, and nothing worse or new", () => {
  const seat = watch();
  const after = (first: NeedKind, next: NeedKind, subjectId = "") => {
    seat.has([], 11 * MINUTE);
    seat.has([first], 2 * SECOND);
    seat.snooze(5 * MINUTE);
    seat.has([next], 2 * SECOND, { subjectId });
    return seat.snoozed();
  };
  expect(after("orange", "red")).toEqual([false]);
  expect(after("waiting", "waiting")).toEqual([false]);
  expect(after("degraded", "degraded", "a later recovery")).toEqual([false]);
  expect(after("red", "orange")).toEqual([true]);
  expect(after("red", "red")).toEqual([true]);
  seat.has(["red"], 6 * MINUTE);
  expect(seat.snoozed()).toEqual([false]);
  expect(seat.kinds()).toEqual([]);
});

test("in any history the open incidents are the needs, and none alerts twice or close behind its like", () => {
  const spell = fc.tuple(
    fc.subarray([...NEED_KINDS]),
    fc.integer({ min: 1, max: 40 }),
    fc.constantFrom("", "other"),
  );
  fc.assert(
    fc.property(fc.array(spell, { maxLength: 15 }), (spells) => {
      const seat = watch();
      for (const [kinds, seconds, subjectId] of spells) {
        seat.has(kinds, seconds * SECOND, { subjectId });
        expect(seat.open().map(({ kind }) => kind)).toEqual(kinds);
      }
      expect(new Set(seat.alerts.map(({ id }) => id)).size).toBe(seat.alerts.length);
      const close = seat.alerts.filter((a) =>
        seat.alerts.some((b) => a !== b && a.kind === b.kind && Math.abs(a.time - b.time) < 5 * MINUTE),
      );
      expect(close).toEqual([]);
    }),
    { seed: 7, numRuns: 30 },
  );
});
