import fc from "fast-check";
import { expect, test } from "vitest";
import { keepUnchanged, withSeats } from "@/components/team/roster-data";
import { arrange, groupsOf, joinValues, readView } from "@/components/team/view";
import { holdOrder } from "@/components/ui/held-order";
import type { SeatView } from "@/lib/seats/views";

const NOW = Date.parse("2026-06-10T12:00:00Z");

function seat(name: string, { days = 0, level = "green", repo = "acme/grid", rank = 1 } = {}) {
  return {
    id: name,
    name,
    harness: "codex",
    project: { name: repo, repo },
    presence: days > 0 ? "offline" : "idle",
    lastActivityAt: new Date(NOW - days * 86_400_000).toISOString(),
    health: { level, past: days > 0 },
    attention: { rank: days > 0 ? 0 : rank },
    wake: { state: "off" },
  } as SeatView;
}
const names = (seats: readonly { id: string }[]) => seats.map(({ id }) => id);

const TEAM = [
  seat("hot", { level: "red", repo: "a,b" }),
  seat("café"),
  seat("calm", { repo: "a,b" }),
  seat("friday", { days: 2.9 }),
  seat("relic", { days: 40, level: "red", repo: "acme/old" }),
];

test.each([
  [{}, ["hot", "café", "calm", "friday"], 1],
  [{ old: "show" }, ["hot", "café", "calm", "friday", "relic"], 1],
  [{ q: "REL codex" }, ["relic"], 0],
  [{ q: "café".normalize("NFD") }, ["café"], 0],
  [{ repo: "acme/old" }, ["relic"], 0],
  [{ level: "red" }, ["hot"], 0],
  [{ level: "red,green", repo: joinValues(["a,b"]) }, ["hot", "calm"], 0],
  [{ presence: "offline" }, ["friday"], 1],
  [{ wake: "constructor" }, [], 0],
])("the address %o shows %j, with %i folded", (fields, expected, folded) => {
  const { shown, old } = arrange(TEAM, readView(new URLSearchParams(fields)), NOW);
  expect([names(shown), old]).toEqual([expected, folded]);
});

test("a repository stands where its most urgent seat would", () => {
  expect(groupsOf(TEAM, true).map(({ seats }) => names(seats))).toEqual([
    ["hot", "calm"],
    ["café", "friday"],
    ["relic"],
  ]);
});

test("the first paint has the top of the page, and each group's whole count", () => {
  const groups = groupsOf(TEAM, true, 3);
  expect(groups.map(({ drawn }) => names(drawn))).toEqual([["hot", "calm"], ["café"], []]);
  expect(groups.map(({ seats }) => seats.length)).toEqual([2, 2, 1]);
});

test("a patch moves and removes seats, and leaves the others the very objects that they were", () => {
  const before = { seats: [seat("a"), seat("b"), seat("c"), seat("d")], wholeAt: 0 };
  const after = keepUnchanged(
    before,
    structuredClone(withSeats(before, ["b", "d"], [seat("d", { rank: 5 })])),
  );
  expect(names(after.seats)).toEqual(["d", "a", "c"]);
  expect(after.seats.map((one) => before.seats.includes(one))).toEqual([false, true, true]);
});

test("a held list keeps every row's place, with its latest data, and holds no row twice", () => {
  const list = (version: number) =>
    fc.uniqueArray(fc.nat(12)).map((ids) => ids.map((id) => ({ id: String(id), version })));
  fc.assert(
    fc.property(list(1), list(2), (shown, wanted) => {
      const rows = holdOrder(shown, wanted);
      expect(names(rows).slice(0, shown.length)).toEqual(names(shown));
      expect(new Set(names(rows)).size).toBe(rows.length);
      for (const { id, version } of rows) expect(version).toBe(names(wanted).includes(id) ? 2 : 1);
    }),
    { seed: 3, numRuns: 300 },
  );
  expect(names(holdOrder([{ id: "b" }], [{ id: "a" }, { id: "b" }, { id: "c" }]))).toEqual(["b", "c"]);
});
