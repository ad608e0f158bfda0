"use client";

import clsx from "clsx";
import { type KeyboardEvent, memo, type ReactNode, type SyntheticEvent, useMemo, useState } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { groupBy } from "@/lib/core/group";
import type { WorkLane } from "@/lib/work/views";
import { OldestRead } from "../age";
import { FilteredLanes } from "../filtered-lanes";
import { type Cluster, layOut, neighbourOf } from "./layout";
import { Lines, ROW_PX } from "./lines";
import { NodeBox } from "./node";
import { describeLane } from "./words";

const COLUMNS =
  "grid grid-cols-[1.25rem_minmax(0,4fr)_0.875rem_minmax(0,5fr)_0.875rem_minmax(0,5fr)] pr-2 sm:grid-cols-[1.25rem_minmax(0,4fr)_1.5fr_minmax(0,9fr)_1.5fr_minmax(0,9fr)] sm:pr-7 sm:pl-2";

function nodeAt({ target }: SyntheticEvent): string | null {
  return (target as Element).closest<HTMLElement>("[data-node]")?.dataset.node ?? null;
}

const ClusterGrid = memo(function ClusterGrid({
  cluster,
  entry,
  active,
}: {
  cluster: Cluster;
  entry: string | null;
  active: string | null;
}): ReactNode {
  const { nodes, edges, rows, project } = cluster;
  const lit = new Set([
    active,
    ...edges.flatMap(({ from, to }) => (from.id === active ? to.id : to.id === active ? from.id : [])),
  ]);
  return (
    <div className={COLUMNS} style={{ gridTemplateRows: `repeat(${rows}, ${ROW_PX}px)` }}>
      <Lines cluster={cluster} active={active} />
      {nodes.map((node) => (
        <NodeBox
          key={node.id}
          node={node}
          project={project}
          entry={node.id === entry}
          lit={lit.has(node.id)}
        />
      ))}
    </div>
  );
});

function Picture({ lanes }: { lanes: readonly WorkLane[] }): ReactNode {
  const clusters = useMemo(() => layOut(lanes), [lanes]);
  const [visited, setVisited] = useState<string | null>(null);
  const [active, setActive] = useState<string | null>(null);
  const within = ({ nodes }: Cluster, id: string | null): string | null =>
    nodes.some((node) => node.id === id) ? id : null;
  const entry = clusters.some((cluster) => within(cluster, visited))
    ? visited
    : (clusters[0]?.nodes[0]?.id ?? null);

  function move(event: KeyboardEvent<HTMLElement>): void {
    if (event.altKey || event.ctrlKey || event.metaKey || !/^(?:Arrow|Home$|End$)/.test(event.key)) return;
    event.preventDefault();
    const next = neighbourOf(clusters, nodeAt(event) ?? "", event.key);
    if (next) event.currentTarget.querySelector<HTMLElement>(`[data-node="${CSS.escape(next.id)}"]`)?.focus();
  }

  return (
    <section
      aria-label="Graph of seats, issues and pull requests"
      className="overflow-clip rounded-lg border bg-surface"
      onKeyDown={move}
      onPointerOver={(event) => setActive(nodeAt(event))}
      onPointerLeave={() => setActive(null)}
      onBlur={() => setActive(null)}
      onFocus={(event) => {
        setVisited(nodeAt(event));
        setActive(nodeAt(event));
      }}
    >
      <div aria-hidden className={clsx(COLUMNS, "h-7 items-center font-medium text-muted text-xs")}>
        <span className="col-start-2">Seat</span>
        <span className="col-start-4">Issue or branch</span>
        <span className="col-start-6">Pull request</span>
      </div>
      {[...groupBy(clusters, ({ project }) => project)].map(([project, own]) => (
        <div key={project} className="pb-1.5">
          <h2 className="mb-1.5 truncate border-y bg-canvas px-5 font-medium text-xs leading-7 sm:px-7">
            {project}
          </h2>
          {own.map((cluster) => (
            <ClusterGrid
              key={cluster.id}
              cluster={cluster}
              entry={within(cluster, entry)}
              active={within(cluster, active)}
            />
          ))}
        </div>
      ))}
    </section>
  );
}

function Key({ className, children }: { className: string; children: string }): ReactNode {
  return (
    <li className="flex items-center gap-1.5">
      <span aria-hidden className={clsx("w-4 border-t-2", className)} />
      {children}
    </li>
  );
}

function Explained({ lanes }: { lanes: readonly WorkLane[] }): ReactNode {
  return (
    <>
      <div className="mb-2 flex flex-wrap items-start justify-between gap-x-6 text-muted text-xs">
        <ul aria-label="Key" className="flex min-h-6 flex-wrap items-center gap-x-4">
          <Key className="border-muted">Works on</Key>
          <Key className="border-violet">Hand-off</Key>
          <Key className="border-orange">Blocker</Key>
          <Key className="border-muted border-dashed">Not yet accepted</Key>
          <li className="max-md:hidden">Arrow keys follow the lines</li>
          <li>
            <OldestRead of={lanes} />
          </li>
        </ul>
        <div className="min-w-0 has-open:w-full">
          <Disclosure summary="The graph as text">
            <ul
              aria-label="The graph as text"
              className="mt-1 divide-y rounded-lg border bg-surface text-ink text-sm wrap-anywhere"
            >
              {lanes.map((lane) => (
                <li key={lane.id} className="px-4 py-2">
                  {describeLane(lane)}
                </li>
              ))}
            </ul>
          </Disclosure>
        </div>
      </div>
      <Picture lanes={lanes} />
    </>
  );
}

export function Graph(): ReactNode {
  return <FilteredLanes>{(lanes) => <Explained lanes={lanes} />}</FilteredLanes>;
}
