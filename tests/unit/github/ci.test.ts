import fc from "fast-check";
import { expect, it } from "vitest";
import { type Check, summariseChecks } from "@/lib/github/ci";

function run(outcome: string, minute: number | null, origin = "CI", name = "unit"): Check {
  const startedAt = minute === null ? null : `2026-12-24T10:0${minute}:00Z`;
  return { name, origin, outcome, startedAt, endedAt: null };
}

it.each<[string, Check[], string]>([
  ["no checks", [], "none"],
  ["skipped and neutral runs", [run("skipped", 1), run("neutral", 1, "Lint")], "passing"],
  ["a failure that was run again", [run("success", 2), run("failure", 1)], "passing"],
  ["a run queued after a success", [run("queued", null), run("success", 1)], "pending"],
  [
    "a failure of the same name in another workflow",
    [run("failure", 1, "Nightly"), run("success", 2)],
    "failing",
  ],
  ["a cancelled run", [run("cancelled", 1)], "failing"],
  ["a run awaiting approval", [run("action_required", 1)], "pending"],
  ["a conclusion that GitHub adds later", [run("quarantined", 1)], "unknown"],
])("sums up %s", (_, checks, state) => {
  expect(summariseChecks(checks, true).state).toBe(state);
});

it("passes only a complete list, whatever its order", () => {
  const check = fc
    .tuple(
      fc.constantFrom("success", "skipped", "failure", "queued", "novel"),
      fc.option(fc.nat(3)),
      fc.constantFrom("CI", "Lint"),
    )
    .map(([outcome, minute, origin]) => run(outcome, minute, origin));
  const passes = (checks: Check[], complete: boolean) =>
    summariseChecks(checks, complete).state === "passing";
  fc.assert(
    fc.property(fc.array(check), (checks) => {
      expect(passes(checks.toReversed(), true)).toBe(passes(checks, true));
      expect(passes(checks, false)).toBe(false);
    }),
    { seed: 1 },
  );
});
