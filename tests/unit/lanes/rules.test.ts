import fc from "fast-check";
import { expect, test } from "vitest";
import { levelSchema } from "@/lib/health/model";
import { verdictOf } from "@/lib/health/verdict";
import { groupByLane } from "@/lib/lanes/groups";
import { decide, type Mark } from "@/lib/policies/decide";
import { POLICY_LEVELS } from "@/lib/policies/views";

const SEEDED = { seed: 4, numRuns: 200 };

test.each([
  ["green", {}, "go-on"],
  ["yellow", {}, "go-on"],
  ["yellow", { tooLittleEvidence: true }, "go-on"],
  ["orange", { recoveryArmed: true }, "go-on"],
  ["orange", {}, "finish-and-hand-over"],
  ["red", {}, "stop"],
] as const)("%s %o is %s", (level, flags, verdict) => {
  const health = { level, reason: "", recoveryArmed: false, tooLittleEvidence: false, ...flags };
  expect(verdictOf(health).verdict).toBe(verdict);
});

test("however a level flaps within ten minutes, each policy acts at most once, and the highest reached does", () => {
  const rules = POLICY_LEVELS.map((level) => ({ level, kind: "refresh" as const, setAt: new Date(0) }));
  const walks = fc.array(fc.constantFrom(...levelSchema.options), { maxLength: 19 });
  const property = fc.property(walks, (levels) => {
    const marks = new Map<string, Mark>();
    const fired = levels.flatMap((level, step) => {
      const now = new Date(step * 30_000);
      const health = { level, tooLittleEvidence: false, context: { tokens: 1 } };
      const decision = decide(
        rules,
        [...marks.values()],
        { health, lastActivityAt: now, compactedAt: null },
        now,
      );
      for (const mark of decision.marks) marks.set(mark.level, mark);
      return decision.fire?.level ?? [];
    });
    expect(fired).toEqual(POLICY_LEVELS.filter((level) => fired.includes(level)));
    expect(fired.at(-1)).toBe(POLICY_LEVELS.findLast((level) => levels.includes(level)));
  });
  fc.assert(property, SEEDED);
});

test("no name belongs to two lanes, and no seat collides with itself", () => {
  const lane = { projectId: "p", laneRepo: null, laneNumber: null, laneBranch: "b" };
  const holding = fc.record({
    id: fc.constantFrom("a", "b", "c"),
    names: fc.uniqueArray(fc.constantFrom(..."123456789"), { minLength: 1, maxLength: 2 }),
  });
  const property = fc.property(fc.array(holding, { maxLength: 8 }), (all) => {
    const rest = { lane, since: new Date(0), claim: null, live: true, checkout: null };
    const groups = groupByLane(all.map(({ id, names }) => ({ ...rest, seat: { id, name: id }, names })));
    expect(groups.flatMap(({ names }) => names).sort()).toEqual(
      [...new Set(all.flatMap(({ names }) => names))].sort(),
    );
    for (const { names, colliding } of groups) {
      const seats = new Set(all.filter((each) => names.includes(each.names[0]!)).map(({ id }) => id));
      expect(colliding).toHaveLength(seats.size > 1 ? seats.size : 0);
    }
  });
  fc.assert(property, SEEDED);
});
