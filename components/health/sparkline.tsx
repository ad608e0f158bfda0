import type { ReactNode } from "react";

const WIDTH = 48;
const HEIGHT = 22;

/** Recent context sizes against the limit. A null is a compaction, where the line breaks. */
export function Sparkline({
  sizes,
  limit,
}: {
  sizes: readonly (number | null)[];
  limit: number | null;
}): ReactNode {
  if (sizes.length < 2) return <span className="w-12 shrink-0" />;
  const top = Math.max(limit ?? 0, ...sizes.map((size) => size ?? 0)) || 1;
  const x = (index: number): string => (1 + (index / (sizes.length - 1)) * (WIDTH - 2)).toFixed(1);
  const y = (size: number): string => (HEIGHT - 1 - (size / top) * (HEIGHT - 2)).toFixed(1);
  const line = sizes.map((size, index) =>
    size === null ? "" : `${typeof sizes[index - 1] === "number" ? "L" : "M"}${x(index)} ${y(size)}h0`,
  );
  const breaks = sizes.map((size, index) => (size === null ? `M${x(index)} 0V${HEIGHT}` : ""));
  return (
    <svg
      role="img"
      aria-label="Recent context sizes"
      width={WIDTH}
      height={HEIGHT}
      className="shrink-0 fill-none"
    >
      <path d={breaks.join("")} strokeDasharray="2 2" className="stroke-line-strong" />
      <path
        d={line.join("")}
        strokeWidth={1.5}
        strokeLinecap="round"
        strokeLinejoin="round"
        className="stroke-muted"
      />
    </svg>
  );
}
