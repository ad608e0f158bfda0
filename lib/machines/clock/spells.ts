/** A stretch in which a machine's clock was wrong by the same amount. Its times are the server's. */
export interface Spell {
  /** How many milliseconds the clock was ahead. */
  offset: number;
  /** When that was first measured. The spell before was over by then. */
  seenAt: number;
  /** When the spell before was last known to hold. Null for the first. */
  notBefore: number | null;
}

/** Anything less may be the time that a request spent on its way. */
export const TOLERANCE_MS = 30_000;
/** A wrong clock's offset is kept until it has moved by this much, so that its records keep their order. */
const DRIFT_MS = 10_000;
/** No mistake about time zones is larger. */
const ZONE_MS = 2 * 24 * 60 * 60_000;
const GRAIN_MS = 100;
const SPELLS_KEPT = 20;

/** The same array if the measurement says nothing new. `heardAt` is when the clock was last seen as it was. */
export function withMeasurement(
  spells: readonly Spell[],
  measured: number,
  now: number,
  heardAt: number | null,
): readonly Spell[] {
  const offset = Math.abs(measured) < TOLERANCE_MS ? 0 : Math.ceil(measured / GRAIN_MS) * GRAIN_MS;
  const last = spells.at(-1);
  if (Math.abs(offset - (last?.offset ?? 0)) < DRIFT_MS) {
    // Time on the way only lowers a measurement. With the highest, no record is dated later than it arrived.
    return last && offset > last.offset ? spells.with(-1, { ...last, offset }) : spells;
  }
  // Without a spell, a machine that has been heard had the right time.
  const earlier = last || heardAt === null ? spells : [{ offset: 0, seenAt: heardAt, notBefore: null }];
  const notBefore = earlier.length > 0 ? Math.max(heardAt ?? 0, last?.seenAt ?? 0) : null;
  return [...earlier, { offset, seenAt: now, notBefore }].slice(-SPELLS_KEPT);
}

/**
 * The offset under which the machine wrote the time `at`. A clock that was set back shows some times twice: then it is
 * the earliest reading that is not before `after`, or else the latest.
 */
export function offsetAt(spells: readonly Spell[], at: number, now: number, after: number): number {
  const fitting = spells
    .filter(({ offset, notBefore }, index) => {
      const [from, until] = [notBefore ?? -Infinity, spells[index + 1]?.seenAt ?? now];
      return at - offset >= from - TOLERANCE_MS && at - offset <= until + TOLERANCE_MS;
    })
    .map(({ offset }) => offset)
    .sort((a, b) => b - a);
  const chosen = fitting.find((offset) => at - offset >= after - TOLERANCE_MS) ?? fitting.at(-1);
  if (chosen === undefined) return at <= now + TOLERANCE_MS ? 0 : (spells.at(-1)?.offset ?? 0);
  // History may be from before the clock went wrong. Moved back by years, it would fall to retention.
  const isHistory = at - chosen < (spells[0]?.seenAt ?? 0) - TOLERANCE_MS;
  return chosen > ZONE_MS && isHistory && at <= now + TOLERANCE_MS ? 0 : chosen;
}
