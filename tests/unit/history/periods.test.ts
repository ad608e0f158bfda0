import fc from "fast-check";
import { expect, it } from "vitest";
import { summarise } from "@/lib/catch-up/summarise";
import type { Mark } from "@/lib/catch-up/views";
import { addDays, calendarOf, dayIndexOf, dayNamer } from "@/lib/trends/days";
import { withOutcomes } from "@/lib/trends/outcomes";
import { SLOT_MS } from "@/lib/trends/slots";

it.each([
  ["Europe/Berlin", "2026-03-29", "2026-03-28T23:00:00.000Z", 23],
  ["America/Santiago", "2026-09-06", "2026-09-06T04:00:00.000Z", 23],
  ["America/New_York", "2026-11-01", "2026-11-01T04:00:00.000Z", 25],
  ["Asia/Kathmandu", "2026-01-01", "2025-12-31T18:15:00.000Z", 24],
  ["Pacific/Kiritimati", "2026-01-01", "2025-12-31T10:00:00.000Z", 24],
])("a day in %s, %s, starts at %s and has %i hours", (zone, day, start, hours) => {
  const [first, next] = calendarOf(day, day, zone).starts;
  expect([new Date(first! * SLOT_MS).toISOString(), (next! - first!) / 4]).toEqual([start, hours]);
});

it("every quarter of an hour falls on the day that its zone gives it", () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
  const property = fc.property(zones, fc.nat(365), fc.nat(280), (zone, days, offset) => {
    const from = addDays("2026-01-01", days);
    const calendar = calendarOf(from, addDays(from, 2), zone);
    const slot = calendar.starts[0]! + offset;
    expect(calendar.days[dayIndexOf(calendar, slot)]).toBe(dayNamer(zone)(slot * SLOT_MS));
  });
  fc.assert(property, { seed: 7, numRuns: 60 });
});

it("a compaction takes the first brief that reached its own session before the next", () => {
  const at = (seconds: number) => new Date(seconds * 1000);
  const compactions = [100, 200, 300, 400].map((time) => ({ at: at(time), seatId: "seat", sessionId: "a" }));
  const brief = (
    time: number,
    sessionId: string | null,
    confidence: string,
    occasion: string | null = null,
  ) => ({ at: at(time), seatId: "seat", sessionId, confidence, occasion });
  const briefs = [
    brief(99, "a", "degraded", "compaction"),
    brief(150, "a", "recovered"),
    brief(210, "b", "recovered"),
    brief(310, null, "recovered"),
  ];
  expect(withOutcomes(compactions, briefs).map(({ outcome }) => outcome)).toEqual([
    "degraded",
    "unbriefed",
    "recovered",
    "unbriefed",
  ]);
});

it("the summary names each seat once, at the worst level that it reached", () => {
  const row = (name: string, ...levels: string[]) => ({
    name,
    spans: [],
    marks: levels.map((level) => ({ at: "", url: "", id: name + level, kind: "level", level }) as Mark),
  });
  expect(summarise([row("a", "orange", "red"), row("b", "orange"), row("c", "yellow")], [])).toEqual([
    { text: "a turned red.", pressing: true },
    { text: "b turned orange.", pressing: false },
  ]);
});

it("the summary names a few seats, counts a broadcast once, and owns up to a cut", () => {
  const base = { at: "", url: "" };
  const rows = ["a", "b", "c", "d", "e"].map((name) => ({
    name,
    spans: [],
    marks: [
      { ...base, id: name, kind: "level", level: "red" },
      { ...base, id: "all", kind: "mail", direction: "received", party: "ada", subject: null },
    ] as Mark[],
  }));
  expect(summarise(rows, ["mail"])).toEqual([
    { text: "a, b, c and 2 other seats turned red.", pressing: true },
    { text: "At least 1 message was sent.", pressing: false },
  ]);
  expect(summarise([], [])).toEqual([]);
});
