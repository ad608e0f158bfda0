import fc from "fast-check";
import { expect, test } from "vitest";
import { returnPath } from "@/lib/auth/return-path";

test("a path of our own is kept with its query", () => {
  expect(returnPath("/seats/builder?box=sent")).toBe("/seats/builder?box=sent");
  expect(returnPath(undefined)).toBe("/");
});

test("no link leads from signing in to another site", () => {
  const piece = fc.constantFrom(
    "/",
    "//",
    "\\",
    ".",
    "..",
    "\t",
    "%2f",
    "@",
    "other.test",
    "https:",
    "javascript:",
  );
  const origin = "http://127.0.0.1:4747";
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      expect(new URL(returnPath(pieces.join("")), origin).origin).toBe(origin);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
