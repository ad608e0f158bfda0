"use client";

import clsx from "clsx";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useCallback, useState } from "react";
import { setInAddress } from "@/components/data/address";
import { wroteLately } from "@/components/data/own-writes";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatClock, formatDay } from "@/components/ui/format";
import { Steady } from "@/components/ui/steady";
import { STICKY_HEAD } from "@/components/ui/table-head";
import { TONE_TEXT } from "@/components/ui/tone";
import type { CatchUp, SeatRow } from "@/lib/catch-up/views";
import { plural } from "@/lib/core/text";
import { moveByArrow } from "./arrows";
import { positionOf, ticksOf } from "./axis";
import { KINDS } from "./looks";
import { ROW_GRID, Row } from "./row";

const COLUMN_WIDTH = 44;
const TICK_WIDTH = 88;
const ROWS_AT_FIRST = 30;

/** The legend, whose entries switch their kind of mark off and on. */
function KindSwitches({
  seats,
  hidden,
}: {
  seats: readonly SeatRow[];
  hidden: readonly string[];
}): ReactNode {
  const marks = seats.flatMap((row) => row.marks);
  return (
    <fieldset
      aria-label="Kinds of event"
      className="grid grid-cols-2 gap-1 border-b px-3 py-2 sm:flex sm:flex-wrap"
    >
      {Object.entries(KINDS).map(([kind, { label, tone, icon: Icon }]) => {
        const shown = !hidden.includes(kind);
        return (
          <button
            key={kind}
            type="button"
            aria-pressed={shown}
            onClick={() =>
              setInAddress({
                hide: (shown ? [...hidden, kind] : hidden.filter((other) => other !== kind)).join("."),
              })
            }
            className={clsx(
              "flex h-7 items-center gap-1.5 rounded-md border px-2 text-xs hover:bg-subtle",
              !shown && "border-dashed text-muted line-through",
            )}
          >
            <Icon aria-hidden className={clsx("size-3.5", shown && TONE_TEXT[tone])} />
            {label}{" "}
            <span className="ml-auto text-muted tabular-nums">
              {new Set(marks.filter((mark) => mark.kind === kind).map(({ id }) => id)).size}
            </span>
          </button>
        );
      })}
    </fieldset>
  );
}

export function Timeline({ view }: { view: CatchUp }): ReactNode {
  const hidden = useSearchParams().get("hide")?.split(".") ?? [];
  const [width, setWidth] = useState(0);
  const [all, setAll] = useState(false);
  const measure = useCallback((node: HTMLElement | null) => {
    if (!node) return;
    const observer = new ResizeObserver(() => setWidth(node.clientWidth));
    setWidth(node.clientWidth);
    observer.observe(node);
    return () => observer.disconnect();
  }, []);
  const axis = {
    since: Date.parse(view.since),
    until: Date.parse(view.until),
    columns: Math.max(1, Math.floor(width / COLUMN_WIDTH)),
  };
  const ticks = ticksOf(axis, Math.max(2, width / TICK_WIDTH)).filter(
    (tick) => Math.abs(positionOf(axis, tick.getTime()) - 0.5) * width < width / 2 - 24,
  );
  const rows = view.seats
    .map((row) => ({ ...row, marks: row.marks.filter(({ kind }) => !hidden.includes(kind)) }))
    .filter(({ marks, spans }) => marks.length > 0 || (spans.length > 0 && !hidden.includes("level")));
  const shown = all ? rows : rows.slice(0, ROWS_AT_FIRST);

  return (
    <Card flush>
      <KindSwitches seats={view.seats} hidden={hidden} />
      <div aria-hidden className={clsx(ROW_GRID, STICKY_HEAD, "border-b text-muted text-xs leading-7")}>
        <span className="pl-6 font-medium max-sm:hidden">Seat</span>
        <div ref={measure} className="relative h-7">
          {ticks.map((tick) => (
            <span
              key={tick.getTime()}
              className="absolute -translate-x-1/2 whitespace-nowrap"
              style={{ left: `${positionOf(axis, tick.getTime()) * 100}%` }}
            >
              {(tick.getHours() + tick.getMinutes() === 0 ? formatDay : formatClock)(tick.toISOString())}
            </span>
          ))}
        </div>
      </div>
      <Steady items={shown} among={rows} view={`${hidden} ${all}`} expected={wroteLately}>
        {(held) => (
          <ul aria-label="Timeline" onKeyDown={moveByArrow} className="divide-y">
            {held.map((row) => (
              <Row key={row.id} row={row} axis={axis} ticks={ticks} />
            ))}
          </ul>
        )}
      </Steady>
      {rows.length === 0 && (
        <p className="p-8 text-center text-muted">
          Nothing of these kinds happened. Switch another on above.
        </p>
      )}
      {shown.length < rows.length && (
        <div className="border-t p-2 text-center">
          <Button variant="ghost" size="sm" onClick={() => setAll(true)}>
            Show {plural(rows.length - shown.length, "more seat")}
          </Button>
        </div>
      )}
    </Card>
  );
}
