import { groupBy } from "@/lib/core/group";
import { listOf } from "@/lib/work/refs";
import type { Blocker, Pull, WorkLane } from "@/lib/work/views";

const MOST_BLOCKERS = 3;

export type Subject =
  | { kind: "seat"; name: string; note: string; warn: boolean }
  | { kind: "work"; lane: WorkLane }
  | { kind: "blocker"; blocker: Blocker; more: number }
  | { kind: "pull"; pull: Pull };

export type GraphNode = Subject & { id: string; column: 0 | 1 | 2; row: number };

export interface GraphEdge {
  kind: "holds" | "task" | "handoff" | "offer" | "pull" | "blocker";
  from: GraphNode;
  to: GraphNode;
}

/** Lanes that share a seat, drawn together so that no line leaves the picture. */
export interface Cluster {
  id: string;
  project: string;
  rows: number;
  nodes: GraphNode[];
  edges: GraphEdge[];
}

function seatsOn({ seats, handoffs }: WorkLane): string[] {
  return [...new Set([...seats.map(({ name }) => name), ...handoffs.flatMap(({ from, to }) => [from, to])])];
}

function joinBySeat(lanes: readonly WorkLane[]): WorkLane[][] {
  const lanesOf = groupBy(
    lanes.flatMap((lane) => seatsOn(lane).map((name) => ({ name, lane }))),
    ({ name }) => name,
  );
  const placed = new Set<WorkLane>();
  return lanes.flatMap((first) => {
    if (placed.has(first)) return [];
    // A set is walked in the order of insertion, which keeps a seat's lanes next to each other.
    const joined = new Set([first]);
    for (const lane of joined) {
      placed.add(lane);
      for (const name of seatsOn(lane)) for (const other of lanesOf.get(name) ?? []) joined.add(other.lane);
    }
    return [[...joined]];
  });
}

function seatSubject(name: string, lanes: readonly WorkLane[]): Subject {
  const held = lanes.filter(({ seats }) => seats.some((seat) => seat.name === name));
  const handoffs = lanes.flatMap((lane) => lane.handoffs);
  const gaveTo = handoffs.filter(({ from, accepted }) => from === name && accepted).map(({ to }) => to);
  const offeredBy = handoffs.filter(({ to, accepted }) => to === name && !accepted).map(({ from }) => from);
  const warn = held.some(({ collision }) => collision);
  const note = [
    warn && "Collision",
    gaveTo.length > 0 && `Handed to ${listOf(gaveTo)}`,
    offeredBy.length > 0 && `Offered by ${listOf(offeredBy)}`,
    held.some(({ seats }) => seats.some((seat) => seat.name === name && !seat.live)) && "Offline",
  ].find(Boolean);
  return { kind: "seat", name, warn, note: note || "" };
}

function layOutCluster(lanes: readonly WorkLane[]): Cluster {
  const seats = new Map<string, GraphNode>();
  const nodes: GraphNode[] = [];
  const edges: GraphEdge[] = [];
  let top = 0;
  const place = (id: string, column: GraphNode["column"], offset: number, subject: Subject): GraphNode => {
    const node = { ...subject, id, column, row: top + offset };
    nodes.push(node);
    return node;
  };
  const link = (kind: GraphEdge["kind"], from?: GraphNode, to?: GraphNode): void => {
    if (from && to && !edges.some((edge) => edge.kind === kind && edge.from === from && edge.to === to))
      edges.push({ kind, from, to });
  };

  for (const lane of lanes) {
    const newcomers = seatsOn(lane).filter((name) => !seats.has(name));
    for (const [n, name] of newcomers.entries())
      seats.set(name, place(`seat ${name}`, 0, n, seatSubject(name, lanes)));
    const work = place(`work ${lane.id}`, 1, 0, { kind: "work", lane });
    const blockers = lane.blockers.slice(0, MOST_BLOCKERS);
    for (const [n, blocker] of blockers.entries()) {
      const more = n === blockers.length - 1 ? lane.blockers.length - blockers.length : 0;
      link(
        "blocker",
        work,
        place(`blocker ${lane.id} ${blocker.ref}`, 1, n + 1, { kind: "blocker", blocker, more }),
      );
    }
    for (const [n, pull] of lane.pulls.entries())
      link("pull", work, place(`pull ${lane.id} ${pull.ref}`, 2, n, { kind: "pull", pull }));
    for (const { name, by } of lane.seats) link(by === "task" ? "task" : "holds", seats.get(name), work);
    for (const { from, to, accepted } of lane.handoffs)
      link(accepted ? "handoff" : "offer", seats.get(from), seats.get(to));
    top += Math.max(newcomers.length, 1 + blockers.length, lane.pulls.length);
  }
  return { id: lanes[0]?.id ?? "", project: lanes[0]?.project ?? "", rows: top, nodes, edges };
}

/** Seats, work and pull requests each have a column. Places follow from the links alone, so no change of state moves a node. */
export function layOut(lanes: readonly WorkLane[]): Cluster[] {
  return joinBySeat(lanes).map(layOutCluster);
}

/** Where an arrow key leads: up and down a column, left and right along a link. */
export function neighbourOf(clusters: readonly Cluster[], id: string, key: string): GraphNode | undefined {
  const nodes = clusters.flatMap((cluster) => cluster.nodes);
  const node = nodes.find((each) => each.id === id);
  const column = nodes.filter((each) => each.column === node?.column);
  const across = clusters.flatMap(({ edges }) => edges).filter(({ from, to }) => from.column !== to.column);
  if (!node) return undefined;
  if (key === "ArrowDown") return column[column.indexOf(node) + 1];
  if (key === "ArrowUp") return column[column.indexOf(node) - 1];
  if (key === "Home") return column[0];
  if (key === "End") return column.at(-1);
  if (key === "ArrowRight") return across.find(({ from }) => from === node)?.to;
  return key === "ArrowLeft" ? across.find(({ to }) => to === node)?.from : undefined;
}
