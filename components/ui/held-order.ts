export interface Keyed {
  id: string | number;
}

export function isSameOrder(a: readonly Keyed[], b: readonly Keyed[]): boolean {
  return a.length === b.length && a.every(({ id }, index) => id === b[index]?.id);
}

/**
 * The rows that are `shown`, in their places and with their latest data. One that has gone stays, and a new one
 * is let in only at the end, where it moves nothing.
 */
export function holdOrder<Item extends Keyed>(
  shown: readonly Item[],
  wanted: readonly Item[],
  latest: readonly Item[] = wanted,
): Item[] {
  const fresh = new Map(latest.map((item) => [item.id, item]));
  const known = new Set(shown.map(({ id }) => id));
  const tail = wanted.slice(wanted.findLastIndex(({ id }) => known.has(id)) + 1);
  return [...shown.map((item) => fresh.get(item.id) ?? item), ...tail];
}
