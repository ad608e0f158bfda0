import fc from "fast-check";
import { expect, test } from "vitest";
import { piecesOf } from "@/lib/search/present";
import { matchText } from "@/lib/search/text/match";
import { parseQuery } from "@/lib/search/text/query";
import { snippetOf } from "@/lib/search/text/snippet";

test("a highlight is exactly the word, whatever folds to another length before it", () => {
  const around = fc.string({
    unit: fc.oneof(
      fc.constantFrom(..."ßﬁ数 \n\te\u0301한🎉→"),
      fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
    ),
    maxLength: 300,
    size: "max",
  });
  const word = fc.constantFrom("Żubr", "z\u0307ubr", "鹭鸶", "weiß", "#77123");
  fc.assert(
    fc.property(around, word, around, (before, needle, after) => {
      const text = `${before} ${needle} ${after}`;
      const found = snippetOf(text, matchText(text, parseQuery(needle)).spans);
      const pieces = piecesOf(found);
      expect(pieces.filter(({ marked }) => marked).map((piece) => piece.text)).toEqual([needle]);
      expect(pieces.map((piece) => piece.text).join("")).toBe(found.snippet);
      expect(found.snippet.isWellFormed() && !/[\n\0]/.test(found.snippet)).toBe(true);
    }),
    { seed: 5, numRuns: 200 },
  );
});

test("what is written as typed ranks above what only has its words", () => {
  const score = (text: string, q: string) => matchText(text, parseQuery(q)).score;
  expect(score("calls parseLaneState here", "parseLaneState")).toBeGreaterThan(
    score("parse lane state", "parseLaneState"),
  );
  expect(score("the retry queue", "retry queue")).toBeGreaterThan(score("queue the retry", "retry queue"));
  expect(score("push --force", "--force")).toBeGreaterThan(score("force force", "--force"));
  expect(score("acme/grid#12", "acme/grid#12")).toBeGreaterThan(score("acme/api#12", "acme/grid#12"));
});

test("the snippet goes to where the words meet", () => {
  const text = `lane ${"filler ".repeat(100)}the lane state ${"filler ".repeat(100)}`;
  expect(snippetOf(text, matchText(text, parseQuery("lane state")).spans).snippet).toContain(
    "the lane state",
  );
});
