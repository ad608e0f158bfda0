import fc from "fast-check";
import { expect, test } from "vitest";
import { cosine, hamming, pack, sketchOf, unpack } from "@/lib/embeddings/vector";
import { fuse } from "@/lib/memory/fuse";
import { periodOf } from "@/lib/memory/period";
import { readReply } from "@/lib/summaries/wording";

const SEEDED = { seed: 1, numRuns: 50 };

test.each([
  ["on 2026-06-24?", "2026-06-24 2026-06-25"],
  ["on 3rd of March, 2025", "2025-03-03 2025-03-04"],
  ["Dec 31", "2025-12-31 2026-01-01"],
  ["May 2024", "2024-05-01 2024-06-01"],
  ["in July", "2026-07-01 2026-08-01"],
  ["Yesterday's", "2026-08-31 2026-09-01"],
  ["we may march on", null],
  ["30 February 2026", null],
  ["0001-13-01", null],
])("the period of %s", (query, expected) => {
  const period = periodOf(query, new Date("2026-09-01T12:00:00Z"));
  expect(period && [period.from, period.to].map((at) => at.toISOString().slice(0, 10)).join(" ")).toBe(
    expected,
  );
});

test("packing keeps a cosine, and sketches estimate the angle, at any size", () => {
  const pairs = fc.array(fc.tuple(fc.integer({ min: 1, max: 99 }), fc.integer({ min: -99, max: 99 })), {
    minLength: 8,
    maxLength: 3000,
    size: "max",
  });
  fc.assert(
    fc.property(pairs, (values) => {
      const [a, b] = [values.map(([x]) => x), values.map(([x, y]) => x + y)];
      const words = (vector: number[]) => new Int32Array(sketchOf(vector).buffer);
      expect(cosine(a, unpack(pack(b)))).toBeCloseTo(cosine(a, b), 1.7);
      expect(hamming(words(a), words(b), 0) / 1024).toBeCloseTo(Math.acos(cosine(a, b)) / Math.PI, 1);
    }),
    SEEDED,
  );
});

test("fusion loses nothing, and puts first what both rankings put first", () => {
  const ranking = fc.uniqueArray(fc.integer({ min: 1, max: 20 }));
  fc.assert(
    fc.property(ranking, ranking, ranking, (words, meaning, embedded) => {
      const [first, ...rest] = fuse([0, ...words], [0, ...meaning], new Set(embedded)).map(({ seq }) => seq);
      expect([first, rest.sort()]).toEqual([0, [...new Set([...words, ...meaning])].sort()]);
    }),
    SEEDED,
  );
});

test.each([
  ['Sure: {"title": "T", "summary": "S"}', { title: "T", outcome: "S" }],
  ["It fixed the {row} cache.", { outcome: "It fixed the {row} cache." }],
  ['{"title": "T", "outcome": "cut sho', null],
  ["", null],
])("a model's reply of %j", (reply, expected) => {
  expect(readReply(reply)).toEqual(expected);
});
