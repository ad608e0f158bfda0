import fc from "fast-check";
import { expect, test } from "vitest";
import { thin } from "@/lib/sessions/thin";

test("thinning keeps the order, both ends, the peak and every compaction", () => {
  const sizes = fc.array(fc.option(fc.nat(200_000), { freq: 60 }), { maxLength: 600, size: "max" });
  fc.assert(
    fc.property(sizes, (given) => {
      const points = given.map((tokens, index) => ({ tokens, index }));
      const kept = thin(points, 40);
      const compactions = points.filter(({ tokens }) => tokens === null);
      const peak = (list: typeof points) => Math.max(...list.map(({ tokens }) => tokens ?? 0));
      expect(kept).toEqual(kept.toSorted((a, b) => a.index - b.index));
      expect([kept[0], kept.at(-1), peak(kept)]).toEqual([points[0], points.at(-1), peak(points)]);
      expect(kept.filter(({ tokens }) => tokens === null)).toEqual(compactions);
      expect(kept.length).toBeLessThanOrEqual(42 + compactions.length * 3);
      if (points.length <= 40) expect(kept).toEqual(points);
    }),
    { seed: 3 },
  );
});
