"use client";

import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { type Datum, type Series, totalOf, type Unit } from "./series";

export interface BarsProps {
  title: string;
  data: readonly Datum[];
  series: readonly Series[];
  unit: Unit;
  /** Bars that run across, for names, as against up, for days. */
  across?: boolean;
}

const AXIS = { tick: { fill: "var(--color-muted)", fontSize: 12 }, tickLine: false } as const;
const MAX_TICKS = 4;
const MAX_LABEL = 18;
const ROW_HEIGHT = 26;
const MIN_HEIGHT = 208;

/** Names often differ only at their ends. A model's release date is left to the tooltip and the table. */
function shorten(label: string): string {
  const letters = [...label.replace(/-\d{8}$/, "")];
  return letters.length > MAX_LABEL
    ? `${letters.slice(0, MAX_LABEL - 7).join("")}…${letters.slice(-6).join("")}`
    : letters.join("");
}

export function Swatch({ colour }: { colour: string }): ReactNode {
  return <span aria-hidden className="size-2 shrink-0 rounded-xs" style={{ background: colour }} />;
}

function Detail({
  datum,
  series,
  unit,
}: { datum: Datum | undefined } & Pick<BarsProps, "series" | "unit">): ReactNode {
  if (!datum) return null;
  return (
    <div
      role="status"
      className="grid max-w-60 gap-0.5 rounded-md border bg-surface px-2.5 py-1.5 text-xs shadow-md"
    >
      <p className="font-medium wrap-anywhere">{datum.label}</p>
      {series.map(({ key, label, colour }) => (
        <p key={key} className="flex items-center gap-1.5">
          <Swatch colour={colour} />
          <span className="mr-auto pr-3 text-muted">{label}</span>
          <span className="tabular-nums">
            {datum.values ? unit.exact(datum.values[key] ?? 0) : "Unknown"}
          </span>
        </p>
      ))}
    </div>
  );
}

export function Bars({ title, data, series, unit, across }: BarsProps): ReactNode {
  const top = Math.max(...data.map(({ values }) => totalOf(values, series)));
  const step = unit.steps.find((size) => size * MAX_TICKS >= top) ?? top;
  const ticks = Array.from({ length: Math.ceil(top / step) + 1 }, (_, index) => index * step);
  const amounts = {
    ...AXIS,
    type: "number" as const,
    ticks,
    domain: [0, ticks.at(-1) ?? 0],
    tickFormatter: unit.tick,
    axisLine: false,
  };
  const names = {
    ...AXIS,
    type: "category" as const,
    dataKey: "index",
    tickFormatter: (index: number) => shorten(data[index]?.label ?? "").replaceAll(" ", "\u00A0"),
    stroke: "var(--color-line-strong)",
  };
  return (
    <BarChart
      responsive
      aria-label={title}
      layout={across ? "vertical" : "horizontal"}
      data={data.map(({ values }, index) => ({ ...values, index }))}
      margin={{ top: 8, right: across ? 16 : 8, bottom: 0, left: 0 }}
      maxBarSize={across ? 14 : 36}
      style={{ width: "100%", height: Math.max(MIN_HEIGHT, across ? data.length * ROW_HEIGHT + 38 : 0) }}
    >
      <CartesianGrid horizontal={!across} vertical={Boolean(across)} stroke="var(--color-line)" />
      {across ? <XAxis {...amounts} /> : <XAxis {...names} minTickGap={16} />}
      {across ? <YAxis {...names} interval={0} width={132} /> : <YAxis {...amounts} width={44} />}
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: "var(--color-subtle)" }}
        content={({ label }) => <Detail datum={data[Number(label)]} series={series} unit={unit} />}
      />
      {series.map(({ key, colour }) => (
        <Bar key={key} dataKey={key} stackId="all" fill={colour} isAnimationActive={false} />
      ))}
    </BarChart>
  );
}
