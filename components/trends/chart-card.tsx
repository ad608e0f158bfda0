"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { setInAddress } from "@/components/data/address";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import { Bars, type BarsProps, Swatch } from "./bars";
import { totalOf } from "./series";

const MAX_BARS_ACROSS = 10;

interface ChartCardProps extends BarsProps {
  /** Its name in the address. */
  id: string;
  /** What one bar stands for. */
  column: string;
  /** Said in place of a chart of nothing. */
  empty: string;
  controls?: ReactNode;
}

function Numbers({ title, column, data, series, unit }: ChartCardProps): ReactNode {
  return (
    <section
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
      tabIndex={0}
      aria-label={`${title}, as a table`}
      className="max-h-80 overflow-auto -outline-offset-2"
    >
      <table className="w-full whitespace-nowrap text-right tabular-nums">
        <thead className="sticky top-0 bg-surface text-muted text-xs shadow-[0_1px_var(--color-line)]">
          <tr className="*:h-7 *:px-2 *:font-medium *:first:pl-4 *:first:text-left *:last:pr-4">
            {[column, ...series.map(({ label }) => label), "Total"].map((label) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {data.map(({ label, values }) => (
            <tr key={label} className="*:h-8 *:px-2 *:first:pl-4 *:last:pr-4">
              <th scope="row" title={label} className="max-w-40 truncate sm:max-w-52 text-left font-normal">
                {label}
              </th>
              {series.map(({ key }) => (
                <td key={key} className="text-muted">
                  {values ? unit.exact(values[key] ?? 0) : "Unknown"}
                </td>
              ))}
              <td className="font-medium">{values ? unit.exact(totalOf(values, series)) : "Unknown"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Chart({ data, ...props }: ChartCardProps): ReactNode {
  const drawn = props.across ? data.filter(({ values }) => values).slice(0, MAX_BARS_ACROSS) : data;
  return (
    <div className="grid grid-cols-1 gap-2 p-4 pt-3">
      <div className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
        {props.series.map(({ key, label, colour }) => (
          <span key={key} className="flex items-center gap-1.5">
            <Swatch colour={colour} />
            {label}
          </span>
        ))}
      </div>
      <Bars {...props} data={drawn} />
      {drawn.length < data.length && (
        <p className="text-muted text-xs">The table has {data.length - drawn.length} more.</p>
      )}
    </div>
  );
}

export function ChartCard(props: ChartCardProps): ReactNode {
  const { id, title, data, series, empty } = props;
  const tables = useSearchParams().get("tables")?.split(".") ?? [];
  if (!data.some(({ values }) => totalOf(values, series) > 0)) {
    return (
      <Card title={title}>
        <p className="mx-auto grid max-w-sm place-items-center text-balance py-8 text-center text-muted lg:h-56">
          {empty}
        </p>
      </Card>
    );
  }
  const view = tables.includes(id) ? "table" : "chart";
  const show = (next: string): void =>
    setInAddress({
      tables: [...tables.filter((other) => other !== id), ...(next === "table" ? [id] : [])].join("."),
    });
  return (
    <Card
      flush
      title={title}
      actions={
        <>
          {props.controls}
          <Segmented
            label={`${title} as`}
            value={view}
            options={{ chart: "Chart", table: "Table" }}
            onChange={show}
          />
        </>
      }
    >
      {view === "table" ? <Numbers {...props} /> : <Chart {...props} />}
    </Card>
  );
}
