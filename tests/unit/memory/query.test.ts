import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_NEEDLES, needlesOf, termsOf } from "@/lib/memory/query";

test.each([
  ["why did we drop the cache?", ["drop", "cache"]],
  ['"lane state" parser', ["lane state", "parser"]],
  ["src/grid/Row.ts, acme/grid#12", ["src/grid/Row.ts", "Row.ts", "acme/grid#12", "12"]],
  ["to be or", ["to", "be", "or"]],
])("%s", (query, terms) => {
  expect(termsOf(query)).toEqual(terms);
});

test("any text gives a bounded list of needles, made of letters and digits alone", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.oneof(fc.string(), fc.string({ unit: "binary" })), maxLength: 40 }),
      (query) => {
        const needles = needlesOf(termsOf(query));
        expect(needles.length).toBeLessThanOrEqual(MAX_NEEDLES);
        for (const part of needles.flatMap((needle) =>
          "words" in needle ? needle.words : needle.substring,
        )) {
          expect(part).toMatch(/^[\p{L}\p{M}\p{N}]+$/u);
        }
      },
    ),
    { seed: 1 },
  );
});
