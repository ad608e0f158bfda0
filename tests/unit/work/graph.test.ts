import { expect, it } from "vitest";
import { layOut, neighbourOf } from "@/components/work/graph/layout";
import { knowledgeOf } from "@/lib/work/knowledge";
import type { WorkLane } from "@/lib/work/views";
import { seeded } from "./seeded";

const unread = knowledgeOf(new Map(), []);

function team(seed: number): WorkLane[] {
  const { below } = seeded(seed);
  const some = <T>(most: number, make: (n: number) => T) =>
    Array.from({ length: below(most + 1) }, (_, n) => make(n));
  const seat = () => ({
    name: `seat${below(200)}`,
    by: "claim" as const,
    live: true,
    since: "",
    messageId: null,
  });
  return Array.from({ length: 120 }, (_, n) => {
    const first = seat();
    return {
      ...{
        id: `a/b#${n}`,
        repo: "a/b",
        project: "a/b",
        branch: null,
        collision: false,
        commitments: [],
        readAt: null,
        failure: null,
      },
      ...{ pullsKnown: true, blockersKnown: true, issue: unread.item(`a/b#${n}`) },
      seats: [first, ...some(1, seat)],
      handoffs: some(1, () => ({ from: `giver${below(100)}`, to: first.name, accepted: true, at: "" })),
      pulls: some(2, (at) => unread.pull(`a/b#${1000 + 3 * n + at}`)),
      blockers: some(5, (at) => ({ ...unread.item(`a/b#${at}`), by: "text" as const })),
    };
  });
}

const places = (lanes: WorkLane[]) =>
  layOut(lanes).map(({ nodes }) => nodes.map(({ id, column, row }) => `${id} ${column} ${row}`));

it.each([1, 2, 3])(
  "gives every node a place of its own, which no change of state moves (seed %i)",
  (seed) => {
    const lanes = team(seed);
    const clusters = layOut(lanes);
    const ids = clusters.flatMap(({ nodes }) => nodes.map(({ id }) => id));
    expect(new Set(ids).size).toBe(ids.length);
    expect(ids.filter((id) => id.startsWith("work"))).toHaveLength(lanes.length);
    for (const { nodes, edges, rows } of clusters) {
      expect(new Set(nodes.map(({ column, row }) => `${column} ${row}`)).size).toBe(nodes.length);
      expect(Math.max(...nodes.map(({ row }) => row))).toBe(rows - 1);
      expect(edges.filter(({ from, to }) => !nodes.includes(from) || !nodes.includes(to))).toEqual([]);
    }
    const changed = lanes.map((lane) => ({
      ...lane,
      collision: true,
      pulls: lane.pulls.map((pull) => ({ ...pull, state: "merged" as const })),
    }));
    expect(places(changed)).toEqual(places(lanes));
  },
);

it("lets the arrow keys reach every node from the first", () => {
  const clusters = layOut(team(4).slice(0, 40));
  const reached = new Set([clusters[0]!.nodes[0]!.id]);
  for (const id of reached)
    for (const key of ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"])
      reached.add(neighbourOf(clusters, id, key)?.id ?? id);
  expect(reached.size).toBe(clusters.flatMap(({ nodes }) => nodes).length);
});
