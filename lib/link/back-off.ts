const FIRST_PAUSE_MS = 500;

/** Doubles with each failure. Half of it is chance, so that a team's machines do not all return at once. */
export function backOff(failures: number, longestMs: number): number {
  const full = Math.min(FIRST_PAUSE_MS * 2 ** (failures - 1), longestMs);
  return full / 2 + (Math.random() * full) / 2;
}
