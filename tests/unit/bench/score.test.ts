import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Fact, holds, leavesStale } from "@/bench/recovery-quality/score";

const decision: Fact = { kind: "decision", spans: ["cap the back-off at 45 seconds", "keep `RetryQueue`"] };
const merged: Fact = { kind: "merged", status: { number: 412, state: "merged" } };
const blocker: Fact = { kind: "blocker", status: { number: 7, state: "closed", details: ["#9"] } };

describe("a fact in words", () => {
  it("is held through quoting, emphasis and wrapping", () => {
    expect(holds("> **Cap the back-off\n> at 45 seconds**, and keep RetryQueue.", decision)).toBe(true);
  });

  it("is not held once any of its substance is cut", () => {
    const whole = "keep RetryQueue and cap the back-off at 45 seconds";
    const cut = fc.nat(whole.length - 1).map((length) => `${whole.slice(0, length)}…`);
    fc.assert(
      fc.property(cut, (text) => !holds(text, decision)),
      { seed: 1 },
    );
    expect(holds("cap the back-off at 45 seconds", decision)).toBe(false);
  });

  it("cannot be empty", () => {
    expect(() => holds("anything", { kind: "empty", spans: [] })).toThrow("needs spans");
  });
});

describe("a state on GitHub", () => {
  it.each([
    "acme/grid#412 was merged at noon",
    "Merged: https://github.com/acme/grid/pull/412",
    "#3 open; #412 merged",
  ])("is held by %j", (text) => expect(holds(text, merged)).toBe(true));

  it.each([
    "#412",
    "#4120 merged",
    "#412 open; #413 merged",
    "#412 open\nmerged",
    "#412 is not yet merged",
    "#412 unmerged",
    "#412 is open; you had it merged",
    "#412 open, merged on #413",
  ])("is not held by %j", (text) => expect(holds(text, merged)).toBe(false));

  it("needs its details", () => {
    expect(holds("#7 was closed by #9", blocker)).toBe(true);
    expect(holds("#7 was closed\n#9 is a pull request", blocker)).toBe(false);
  });
});

describe("a stale claim", () => {
  const claim = { spans: ["#412 awaits review"], number: 412, correction: merged };

  it.each([
    ["> #412 awaits review", true],
    ["lane-state: next-lane (#412: ask for review)", true],
    ["## Next step\nConfirm this.\nRebase #412.", true],
    ["## Next step\nConfirm this.\n## Other\n#412", false],
    ["#412 was merged.\n> #412 awaits review", false],
    ["Next step: rebase #413.", false],
    ["", false],
  ])("in %j is left standing: %s", (text, expected) => {
    expect(leavesStale(text, claim)).toBe(expected);
  });
});
