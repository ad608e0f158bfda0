import fc from "fast-check";
import { expect, test } from "vitest";
import { offsetAt, type Spell, withMeasurement } from "@/lib/machines/clock/spells";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const YEAR = 365 * DAY;
const NOW = Date.parse("2026-12-25T06:00:00Z");

const first = (offset: number) => withMeasurement([], offset, NOW, null);
const corrected = (spells: readonly Spell[], at: number, now: number, after = now) =>
  at - offsetAt(spells, at, now, after);

test("a request's time on its way is no offset, and jitter does not move one", () => {
  expect(first(-29_000)).toEqual([]);
  const spells = first(HOUR);
  expect(withMeasurement(spells, HOUR - 4000, NOW + MINUTE, NOW)).toBe(spells);
  expect(withMeasurement(spells, HOUR + 950, NOW + MINUTE, NOW)).toEqual([
    { ...spells[0], offset: HOUR + 1000 },
  ]);
  expect(withMeasurement(spells, 2000, NOW + MINUTE, NOW).map(({ offset }) => offset)).toEqual([HOUR, 0]);
});

test("whatever a steadily wrong clock has dated in the last day is put right", () => {
  const offsets = fc.integer({ min: -20 * YEAR, max: 20 * YEAR }).filter((ms) => Math.abs(ms) > MINUTE);
  const anyOffset = fc.oneof(offsets, fc.constantFrom(5 * HOUR, -5 * HOUR, 3 * DAY));
  fc.assert(
    fc.property(anyOffset, fc.integer({ min: 0, max: DAY }), (offset, age) => {
      expect(Math.abs(corrected(first(offset), NOW - age + offset, NOW) - (NOW - age))).toBeLessThan(100);
    }),
    { seed: 8 },
  );
});

test.each([3 * YEAR, -3 * YEAR])(
  "history keeps its place whether it is from before or after a clock went out by %d",
  (offset) => {
    const written = NOW - 60 * DAY;
    expect(corrected(first(offset), written, NOW)).toBe(written);
    expect(corrected(first(offset), written + offset, NOW)).toBe(written);
  },
);

test("a request that was held up on its way does not move the records in it", () => {
  const spells = withMeasurement([], -8 * HOUR, NOW + 8 * HOUR, NOW);
  expect(corrected(spells, NOW + 1000, NOW + 8 * HOUR, NOW)).toBe(NOW + 1000);
});

test("of a time that a clock showed twice, a live record has the later and a spooled one the earlier", () => {
  // Five hours ahead, last heard at NOW, set right an hour later, and heard again after nine.
  const spells = withMeasurement(first(5 * HOUR), 0, NOW + 9 * HOUR, NOW);
  const shown = NOW + 5.5 * HOUR;
  expect(corrected(spells, shown, NOW + 9 * HOUR, NOW)).toBe(NOW + 0.5 * HOUR);
  expect(corrected(spells, shown, NOW + 9 * HOUR, NOW + 2 * HOUR)).toBe(shown);
});
