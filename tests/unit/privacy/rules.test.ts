import fc from "fast-check";
import { expect, it } from "vitest";
import { leakOf } from "@/lib/privacy/purge/leak";
import { fingerprintOf, fingerprintRedactor } from "@/lib/privacy/rules/fingerprints";
import { compileRules } from "@/lib/privacy/rules/in-force";
import { requireUsablePattern } from "@/lib/privacy/rules/patterns";

it.each([
  ["(", "cannot be read"],
  ["(?<=a)b", "without lookaround"],
  ["a*", "empty string"],
  ["\\b", "empty string"],
  [".+", "ordinary text"],
  ["a{1000}b{1000}c{1000}", "too large"],
])("refuses %s", (pattern, why) => expect(requireUsablePattern(pattern)).rejects.toThrow(why));

it("finishes a pattern on which a backtracking engine would not", async () => {
  const rules = await compileRules({ patterns: ["(z+)+!$"], strings: [] });
  const text = `${"z".repeat(1000)}!?`;
  expect(rules?.text(text)).toBe(text);
});

it("leaves a record its structure, whatever the pattern matches", async () => {
  const rules = await compileRules({ patterns: ['[\\w"{}\\\\]+'], strings: [] });
  const record = (text: string) =>
    JSON.stringify({
      type: "user",
      uuid: "u1",
      n: 1,
      text,
      input: { id: text },
      arguments: JSON.stringify({ cmd: text }),
    });
  expect(rules?.record(record('a"b'))).toBe(record("[REDACTED]"));
  expect(rules?.record(record("[REDACTED]"))).toBe(record("[REDACTED]"));
});

it("finds a string by its fingerprint wherever it stands", () => {
  const text = fc.string({ unit: "grapheme" });
  const property = fc.property(
    text,
    fc.string({ unit: "grapheme", minLength: 6 }),
    text,
    (before, secret, after) => {
      const whole = before + secret + after;
      fc.pre(whole.indexOf(secret) === whole.lastIndexOf(secret));
      expect(fingerprintRedactor([fingerprintOf(secret)])(whole)).toBe(`${before}[REDACTED]${after}`);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});

it("recognises a copy that was clipped at either end", () => {
  const { redact } = leakOf("0123456789abcdefghij");
  expect(redact("a 0123456789abcd… b …6789abcdefghij c 0123456789abXY…")).toBe(
    "a [REDACTED]… b …[REDACTED] c 0123456789abXY…",
  );
});
