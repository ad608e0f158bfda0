interface Point {
  /** Null marks a compaction. */
  tokens: number | null;
}

/** About `max` points, in order. It keeps each stretch's peak, both ends, and every compaction with its neighbours. */
export function thin<P extends Point>(points: readonly P[], max: number): P[] {
  const stretch = Math.ceil(points.length / max);
  const size = (index: number): number => points[index]?.tokens ?? -1;
  const kept = new Set([0, points.length - 1]);
  for (let start = 0; start < points.length; start += stretch) {
    let peak = start;
    for (let index = start; index < Math.min(start + stretch, points.length); index++) {
      if (size(index) > size(peak)) peak = index;
      if (size(index) < 0) for (const near of [index - 1, index, index + 1]) kept.add(near);
    }
    kept.add(peak);
  }
  return points.filter((_, index) => kept.has(index));
}
