import clsx from "clsx";
import type { ReactNode } from "react";
import type { Cluster, GraphEdge, GraphNode } from "./layout";

export const ROW_PX = 52;
const ARC_PX = 20;

const middle = ({ row }: GraphNode): number => (row + 0.5) * ROW_PX;

/** The gaps between the columns have any width, so their lines are drawn 100 wide and stretched. */
function across({ from, to }: GraphEdge): string {
  return `M0 ${middle(from)}C50 ${middle(from)} 50 ${middle(to)} 100 ${middle(to)}`;
}

function arc({ from, to }: GraphEdge): string {
  const [start, end] = [middle(from), middle(to)];
  const turn = Math.sign(end - start) * 8;
  return `M${ARC_PX} ${start}H11Q3 ${start} 3 ${start + turn}V${end - turn}Q3 ${end} 11 ${end}H${ARC_PX - 1}`;
}

function arrowhead({ to }: GraphEdge): string {
  return `M${ARC_PX - 5} ${middle(to) - 4}l4 4l-4 4`;
}

function elbow({ from, to }: GraphEdge): string {
  return `M45 ${middle(from) + 22}V${middle(to)}H100`;
}

const LAYERS = [
  { kinds: ["handoff", "offer"], column: 1, width: ARC_PX, path: arc, className: "w-full text-violet" },
  { kinds: ["holds", "task"], column: 3, width: 100, path: across, className: "w-full text-muted" },
  { kinds: ["blocker"], column: 4, width: 100, path: elbow, className: "w-3 text-orange sm:w-7" },
  { kinds: ["pull"], column: 5, width: 100, path: across, className: "w-full text-muted" },
];

export function Lines({
  cluster: { edges, rows },
  active,
}: {
  cluster: Cluster;
  active: string | null;
}): ReactNode {
  return LAYERS.map(({ kinds, column, width, path, className }) => {
    const own = edges.filter(({ kind }) => kinds.includes(kind));
    return (
      own.length > 0 && (
        <svg
          key={column}
          aria-hidden="true"
          viewBox={`0 0 ${width} ${rows * ROW_PX}`}
          preserveAspectRatio="none"
          style={{ gridColumn: column, gridRow: "1 / -1" }}
          className={clsx(
            "pointer-events-none h-full fill-none stroke-current **:[vector-effect:non-scaling-stroke]",
            className,
          )}
        >
          {own.map((edge) => (
            <g
              key={`${edge.kind} ${edge.from.id} ${edge.to.id}`}
              className={
                [edge.from.id, edge.to.id].includes(active ?? "") ? "stroke-2 stroke-accent" : "stroke-[1.25]"
              }
            >
              <path
                d={path(edge)}
                strokeDasharray={edge.kind === "task" || edge.kind === "offer" ? "3 3" : undefined}
              />
              {path === arc && <path d={arrowhead(edge)} />}
            </g>
          ))}
        </svg>
      )
    );
  });
}
