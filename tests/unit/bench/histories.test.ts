import { describe, expect, it } from "vitest";
import { historiesOf, SETS } from "@/bench/recovery-quality/generate";
import type { History } from "@/bench/recovery-quality/history";
import { holds } from "@/bench/recovery-quality/score";

const stringsOf = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(value as object).flatMap(stringsOf);

/** All that the team wrote, as against what GitHub knows. */
const written = ({ turns, earlierTurns, mail, notes }: History) =>
  [...turns, ...earlierTurns, ...notes]
    .flatMap(({ prompt, reply }) => [prompt, reply])
    .concat(mail.map(({ body }) => body))
    .join("\n");

it("shares no phrasing between the development and the held-out set", () => {
  const parts = (set: object) => stringsOf(set).flatMap((text) => text.split(" | "));
  const development = new Set(parts(SETS.development));
  expect(parts(SETS["held-out"]).filter((part) => development.has(part))).toEqual([]);
});

describe.each(["development", "held-out"] as const)("the %s histories", (set) => {
  const histories = historiesOf(set);

  it("are the same each time", () => {
    expect(historiesOf(set).map(written)).toEqual(histories.map(written));
  });

  it("contain every fact and claim that they ask for", () => {
    for (const history of histories) {
      const all = [
        written(history),
        ...stringsOf(history.world.repos[history.lane.repo]),
        history.uncommitted,
      ].join("\n");
      const worded = [...history.facts, ...history.claims].filter(({ spans }) => spans);
      expect(worded.filter(({ spans }) => !holds(all, { kind: "", spans }))).toEqual([]);
    }
  });

  it("give away no change on GitHub to a brief that only repeats them", () => {
    for (const history of histories) {
      const text = written(history);
      expect(history.facts.filter((fact) => fact.status && holds(text, fact))).toEqual([]);
    }
  });
});
