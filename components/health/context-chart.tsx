"use client";

import type { ReactNode } from "react";
import { Area, AreaChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { formatClock, formatDay, formatMoment, formatTokens } from "@/components/ui/format";
import type { SessionHealth } from "@/lib/sessions/views";

type Point = SessionHealth["history"][number];

const LABEL = { fill: "var(--color-muted)", fontSize: 12 };
const MAX_LABELLED_COMPACTIONS = 3;
const TIME_TICKS = 6;

function PointDetail({ point }: { point: Point | undefined }): ReactNode {
  if (!point) return null;
  return (
    <div className="rounded-md border bg-surface px-2.5 py-1.5 text-xs shadow-md">
      <p className="font-medium">
        {point.tokens === null
          ? `Compaction (${point.compaction})`
          : `${point.tokens.toLocaleString()} tokens, ${point.level}`}
      </p>
      <p className="text-muted">{formatMoment(point.at)}</p>
    </div>
  );
}

function tokenTicks(top: number): number[] {
  const magnitude = 10 ** Math.floor(Math.log10(top / 4));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude * 5 >= top) ?? 10);
  return Array.from({ length: Math.floor(top / step) + 2 }, (_, index) => index * step);
}

/** Replies are spaced evenly: timestamps run backwards at times, and a night's pause would flatten the day. */
export function ContextChart({ history, limit }: { history: Point[]; limit: number | null }): ReactNode {
  const points = history.map((point, index) => ({ ...point, index }));
  const compactions = points.filter((point) => point.compaction);
  const ticks = tokenTicks(Math.max(1000, limit ?? 0, ...points.map((point) => point.tokens ?? 0)));
  const oneDay = new Set(points.map((point) => formatDay(point.at))).size === 1;
  const timeAt = (index: number): string => {
    const at = points[index]?.at;
    return at ? `${oneDay ? "" : `${formatDay(at)}, `}${formatClock(at)}` : "";
  };
  const spread = Array.from({ length: TIME_TICKS }, (_, n) =>
    Math.round((n * (points.length - 1)) / (TIME_TICKS - 1)),
  );
  const timeTicks = spread.filter((index, n) => n === 0 || timeAt(index) !== timeAt(spread[n - 1] ?? 0));

  return (
    <AreaChart
      responsive
      title="Context size over time"
      data={points}
      margin={{ top: 20, right: 8, bottom: 0, left: 0 }}
      className="h-52 w-full"
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        dataKey="index"
        type="number"
        domain={[0, Math.max(1, points.length - 1)]}
        ticks={timeTicks}
        tickFormatter={timeAt}
        interval="preserveStartEnd"
        minTickGap={24}
        tick={LABEL}
        tickLine={false}
        stroke="var(--color-line-strong)"
      />
      <YAxis
        domain={[0, ticks.at(-1) ?? 0]}
        ticks={ticks}
        tickFormatter={formatTokens}
        tick={LABEL}
        tickLine={false}
        axisLine={false}
        width={42}
      />
      <Tooltip
        filterNull={false}
        isAnimationActive={false}
        cursor={{ stroke: "var(--color-line-strong)" }}
        content={({ label }) => <PointDetail point={points[Number(label)]} />}
      />
      <Area
        dataKey="tokens"
        type="linear"
        stroke="var(--color-accent)"
        strokeWidth={1.75}
        fill="var(--color-accent)"
        fillOpacity={0.08}
        dot={points.length < 20}
        isAnimationActive={false}
      />
      {limit !== null && (
        <ReferenceLine
          y={limit}
          stroke="var(--color-red)"
          strokeDasharray="5 4"
          label={{
            ...LABEL,
            fill: "var(--color-red)",
            value: `Limit ${formatTokens(limit)}`,
            position: "insideBottomLeft",
          }}
        />
      )}
      {compactions.map(({ index }) => (
        <ReferenceLine
          key={index}
          x={index}
          stroke="var(--color-muted)"
          strokeDasharray="2 3"
          label={{
            ...LABEL,
            value:
              compactions.length > MAX_LABELLED_COMPACTIONS || index > points.length * 0.9
                ? "▾"
                : "Compacted",
            position: "top",
          }}
        />
      ))}
    </AreaChart>
  );
}
