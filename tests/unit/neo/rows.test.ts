import fc from "fast-check";
import { expect, test } from "vitest";
import type { JsonObject } from "@/lib/core/json";
import { dateOf, listOf } from "@/lib/neo/fields";
import { letterOf } from "@/lib/neo/letter";
import { kindOfRow, memoryOf, splitDocument, summaryOf } from "@/lib/neo/rows";

const RUNS = { seed: 5, numRuns: 200 };

test("a thought never lands in a shared text, whatever labels it quotes", () => {
  const part = fc.constantFrom("\nAgent Response: ", "\nAgent Thought: ", "User Prompt: ", "SECRET", "\n");
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const document = `User Prompt: asked\nAgent Thought: ${parts.join("")}\nAgent Response: done`;
      expect(splitDocument(document)).toEqual({
        prompt: "asked",
        thought: parts.join("").trim(),
        response: "done",
      });
    }),
    RUNS,
  );
});

test("no value in any field makes a reader throw", () => {
  const keys =
    "prompt sessionId timestamp toolsUsed title agentIdentity from to task sentAt taggedConcepts priority";
  const fields = fc.dictionary(
    fc.constantFrom(...keys.split(" ")),
    fc.jsonValue(),
  ) as fc.Arbitrary<JsonObject>;
  fc.assert(
    fc.property(fields, (metadata) => {
      for (const read of [kindOfRow, memoryOf, summaryOf]) read({ id: "a", metadata });
      letterOf("a", metadata, [], []);
    }),
    RUNS,
  );
});

test("times and lists are read in each form that Neo has written", () => {
  const at = new Date("2026-11-01T09:00:00Z");
  expect([+at, String(+at), +at / 1000, at.toISOString()].map(dateOf)).toEqual([at, at, at, at]);
  expect(["", "soon", null, 1e99].map(dateOf)).toEqual([null, null, null, null]);
  for (const list of ['["a","b"]', "a, b", ["a", "b", "a"]]) expect(listOf(list)).toEqual(["a", "b"]);
});
