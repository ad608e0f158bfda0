"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { levelLook } from "@/components/health/looks";
import { SeatLink } from "@/components/seat/seat-link";
import { formatMoment } from "@/components/ui/format";
import { Ago } from "@/components/ui/time";
import { TONE_FILL, TONE_SOLID, TONE_TEXT } from "@/components/ui/tone";
import type { Mark, SeatRow } from "@/lib/catch-up/views";
import { weightiest } from "@/lib/catch-up/weight";
import { plural } from "@/lib/core/text";
import { type Axis, clustersOf, positionOf } from "./axis";
import { lookOf } from "./looks";
import { MarkLink } from "./mark-link";

/** The seat's name, and its track beside or, on a phone, below it. */
export const ROW_GRID = "grid grid-cols-1 px-3 sm:grid-cols-[12rem_1fr] sm:gap-x-3";

const percentage = (share: number): string => `${share * 100}%`;

function Spans({ spans, axis }: { spans: SeatRow["spans"]; axis: Axis }): ReactNode {
  const levels = [...new Set(spans.map(({ level }) => level))];
  return (
    <div
      role="img"
      aria-label={levels.length > 0 ? `Worked at ${levels.join(", ")}` : "No work recorded"}
      className="absolute inset-x-0 bottom-1.5 h-1 rounded-full bg-subtle"
    >
      {spans.map(({ from, to, level }) => (
        <span
          key={from}
          title={`${levelLook(level).label}, ${formatMoment(from)} to ${formatMoment(to)}`}
          className={clsx("absolute h-full min-w-0.5", TONE_SOLID[level], level === "green" && "opacity-60")}
          style={{ left: percentage(positionOf(axis, from)), right: percentage(1 - positionOf(axis, to)) }}
        />
      ))}
    </div>
  );
}

interface ClusterProps {
  marks: Mark[];
  left: number;
  open: boolean;
  onToggle(): void;
}

/** One mark is a link. Several are drawn as the one that matters most, and unfold into a list. */
function Cluster({ marks, left, open, onToggle }: ClusterProps): ReactNode {
  const mark = weightiest(marks);
  if (!mark) return null;
  const { label, tone, icon: Icon } = lookOf(mark);
  const text = `${label}, ${formatMoment(mark.at)}${marks.length > 1 ? `, and ${marks.length - 1} more` : ""}`;
  const shared = {
    "data-mark": true,
    "aria-label": text,
    title: text,
    style: { left: percentage(left) },
    className: clsx(
      "absolute top-1.5 flex h-6 min-w-6 -translate-x-1/2 items-center justify-center gap-0.5 rounded-md px-1 font-medium text-xs tabular-nums ring-current hover:ring-1",
      TONE_FILL[tone],
      TONE_TEXT[tone],
      open && "ring-1",
    ),
  };
  const icon = <Icon aria-hidden className="size-3.5 shrink-0" />;
  if (marks.length === 1)
    return (
      <MarkLink mark={mark} {...shared}>
        {icon}
      </MarkLink>
    );
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={onToggle}
      {...shared}
      aria-label={`${plural(marks.length, "event")}: ${text}`}
    >
      {icon}
      {marks.length > 99 ? "+" : marks.length}
    </button>
  );
}

function Events({ name, marks }: { name: string; marks: readonly Mark[] }): ReactNode {
  return (
    <ol
      aria-label={`Events of ${name}`}
      className="col-span-full mb-2 max-h-80 overflow-y-auto rounded-md border bg-canvas py-1 sm:col-start-2"
    >
      {marks.map((mark) => {
        const { label, tone, icon: Icon } = lookOf(mark);
        return (
          <li key={`${mark.kind} ${mark.id}`}>
            <MarkLink mark={mark} className="flex gap-2 px-2.5 py-1 -outline-offset-2 hover:bg-subtle">
              <Icon aria-hidden className={clsx("mt-0.75 size-3.5 shrink-0", TONE_TEXT[tone])} />
              <span className="min-w-0 flex-1 wrap-anywhere">{label}</span>
              <span className="text-muted text-xs leading-5">
                <Ago at={mark.at} />
              </span>
            </MarkLink>
          </li>
        );
      })}
    </ol>
  );
}

export function Row({
  row: { name, spans, marks },
  axis,
  ticks,
}: {
  row: SeatRow;
  axis: Axis;
  ticks: readonly Date[];
}): ReactNode {
  // A cluster is known by a mark of its own, since its column changes as time passes.
  const [unfolded, setUnfolded] = useState<string | null>(null);
  const clusters = clustersOf(axis, marks);
  const listed =
    unfolded === "all" ? marks : clusters.find(([, some]) => some.some(({ id }) => id === unfolded))?.[1];
  return (
    <li data-row aria-label={name} className={ROW_GRID}>
      <div className="-ml-1 flex min-w-0 items-center gap-1 max-sm:pt-1.5 sm:h-11">
        <button
          type="button"
          aria-label={`List the ${plural(marks.length, "event")} of ${name}`}
          aria-expanded={unfolded === "all"}
          disabled={marks.length === 0}
          onClick={() => setUnfolded(unfolded === "all" ? null : "all")}
          className="grid size-6 shrink-0 place-items-center rounded text-muted hover:bg-subtle disabled:invisible"
        >
          <ChevronRight
            aria-hidden
            className={clsx("size-3.5 transition-transform", unfolded === "all" && "rotate-90")}
          />
        </button>
        <SeatLink name={name} />
      </div>
      <div data-track className="relative h-11">
        {ticks.map((tick) => (
          <span
            key={tick.getTime()}
            className="absolute inset-y-0 border-l border-dashed"
            style={{ left: percentage(positionOf(axis, tick.getTime())) }}
          />
        ))}
        <Spans spans={spans} axis={axis} />
        {clusters.map(([column, some]) => {
          const id = some[0]?.id ?? "";
          return (
            <Cluster
              key={id}
              marks={some}
              left={(column + 0.5) / axis.columns}
              open={listed === some}
              onToggle={() => setUnfolded(listed === some ? null : id)}
            />
          );
        })}
      </div>
      {listed && listed.length > 0 && <Events name={name} marks={listed} />}
    </li>
  );
}
