import fc from "fast-check";
import { expect, test } from "vitest";
import { harnessNameSchema } from "@/lib/seats/harness-name";
import { seatNameSchema, toSeatName } from "@/lib/seats/names";

test("any folder's name gives a valid seat name, which is its own canonical form", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 90 }), (text) => {
      const name = toSeatName(text);
      expect(seatNameSchema.parse(name)).toBe(name);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a name is read as people type it", () => {
  expect(seatNameSchema.parse("  @Café-2 ".normalize("NFD"))).toBe("café-2");
  for (const bad of ["", "two words", "../x", "a/b", "-x", "x".repeat(65)]) {
    expect(seatNameSchema.safeParse(bad).success, bad).toBe(false);
  }
});

test("a misspelt harness is refused with the right name, and another agent's is kept", () => {
  for (const typed of ["claude", "Claude Code", "cluade-code", "claude_code"]) {
    expect(harnessNameSchema.safeParse(typed).error?.issues[0]?.message).toContain('"claude-code"?');
  }
  expect(harnessNameSchema.parse(" Codex ")).toBe("codex");
  expect(harnessNameSchema.parse("aider")).toBe("aider");
});
