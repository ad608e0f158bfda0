import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { parseInput } from "@/lib/core/parse-input";
import { seal, unseal } from "@/lib/core/seal";
import { clip, grouped } from "@/lib/core/text";

test("input comes out fit to store, and a refusal names each field", () => {
  const schema = z.strictObject({ text: z.array(z.string()), count: z.number() });
  expect(parseInput(schema, { text: ["a\0b\uD800"], count: 1 }).text).toEqual(["a\uFFFDb\uFFFD"]);
  expect(() => parseInput(schema, { text: [1] })).toThrow(/text\.0: .*; count: required/);
  expect(() => parseInput(z.unknown(), JSON.parse("[".repeat(999) + "]".repeat(999)))).toThrow("levels deep");
});

test("clipping never passes its limit or halves a character", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.integer({ min: 1, max: 12 }), (text, max) => {
      expect(clip(text, max).length).toBeLessThanOrEqual(max);
      expect(clip(text, max).isWellFormed()).toBe(true);
    }),
    { seed: 4 },
  );
});

test("a number is grouped as the locale would", () => {
  fc.assert(
    fc.property(fc.oneof(fc.maxSafeInteger(), fc.nat(2_000_000), fc.double()), (count) => {
      expect(grouped(count)).toBe(count.toLocaleString("en-US"));
    }),
    { seed: 5 },
  );
});

test("a sealed credential opens only under its own secret", () => {
  const sealed = seal("one", "a credential");
  expect([unseal("one", sealed), unseal("two", sealed), unseal("one", sealed.slice(0, -4))]).toEqual([
    "a credential",
    null,
    null,
  ]);
});
