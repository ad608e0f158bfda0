/**
 * Cuts rows into groups for statements of many rows. SQLite spends most of a one-row statement on its triggers or its
 * RETURNING, and keeping to a few sizes lets each be prepared once.
 */
export function* inGroups<Row>(rows: readonly Row[]): Generator<Row[]> {
  let from = 0;
  for (const size of [128, 16, 4, 1])
    for (; rows.length - from >= size; from += size) yield rows.slice(from, from + size);
}
