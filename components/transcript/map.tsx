"use client";

import { type KeyboardEvent, type PointerEvent, type ReactNode, useMemo, useState } from "react";
import { useApi } from "@/components/data/use-api";
import { describeLimit } from "@/components/health/describe-limit";
import { capitalise, formatTokens } from "@/components/ui/format";
import { clip, oneLine } from "@/lib/core/text";
import type { TranscriptPage } from "@/lib/transcripts/views";
import type { Landmark, Landmarks } from "./landmarks";
import { contextAt, contextShape, MAP, ticksPath } from "./map-shapes";
import { toolAt } from "./rows";
import { useViewing } from "./viewing";

const SNAP_PX = 5;
const KEY_STEP = 0.05;
/** Below the context: a lane for prompts and one for errors. */
const LANE = 8;
const HEIGHT = MAP.height + 2 * LANE;

interface Spot {
  index: number;
  sort: Landmark | null;
}

function Hint({ spot: { index, sort } }: { spot: Spot }): ReactNode {
  const { session, outline } = useViewing();
  const path = `/sessions/${session.id}/transcript?from=${index}&limit=1`;
  const item = useApi<TranscriptPage>(path, { topics: [] }, { enabled: sort === "prompt" }).data?.items[0];
  const tokens = contextAt(outline, index);
  const total = outline.marks.length;
  const share = `${((index + 0.5) / total) * 100}%`;
  const detail =
    item?.kind === "prompt" ? oneLine(clip(item.text, 120)) : sort === "error" && toolAt(outline, index);
  return (
    <>
      <span className="pointer-events-none absolute inset-y-0 w-px bg-ink" style={{ left: share }} />
      <span
        className="pointer-events-none absolute top-full z-20 mt-1 flex w-max max-w-[min(26rem,100%)] gap-2 rounded-md border bg-surface px-2 py-1 text-xs shadow-md"
        style={{ left: share, translate: `-${share}` }}
      >
        <span className="shrink-0 font-medium">
          {sort ? capitalise(sort) : `Item ${index + 1} of ${total}`}
        </span>
        {detail && <span className="truncate">{detail}</span>}
        {tokens !== null && <span className="shrink-0 text-muted">{formatTokens(tokens)} tokens</span>}
      </span>
    </>
  );
}

interface MapProps {
  landmarks: Landmarks;
  seen: [number, number];
  reveal(index: number): void;
  goTo(index: number): void;
}

/** The whole session from left to right. A click near a landmark goes to it, and a drag scrolls. */
export function SessionMap({ landmarks, seen: [first, last], reveal, goTo }: MapProps): ReactNode {
  const {
    session: { context },
    outline,
  } = useViewing();
  const [hovered, setHovered] = useState<Spot | null>(null);
  const total = outline.marks.length;
  const limit = context?.limit ?? null;
  const within = (index: number): number => Math.max(0, Math.min(total - 1, Math.floor(index)));

  const { shape, drawing } = useMemo(() => {
    const shape = contextShape(outline, limit);
    const ticks = (sort: Landmark, top: number, bottom: number): string =>
      ticksPath(landmarks[sort], total, top, bottom);
    const drawing = (
      <svg
        aria-hidden
        viewBox={`0 0 ${MAP.width} ${HEIGHT}`}
        preserveAspectRatio="none"
        className="size-full *:[vector-effect:non-scaling-stroke]"
      >
        {shape && <path d={shape.area} className="fill-muted/15 stroke-muted/50" />}
        {shape?.limitAt && (
          <path d={`M0 ${shape.limitAt}H${MAP.width}`} strokeDasharray="3 3" className="stroke-line-strong" />
        )}
        <path d={`M0 ${MAP.height}H${MAP.width}`} className="stroke-line-strong" />
        <path d={ticks("prompt", MAP.height + 2, MAP.height + LANE)} className="stroke-2 stroke-accent" />
        <path d={ticks("error", MAP.height + LANE + 2, HEIGHT)} className="stroke-2 stroke-red" />
        <path d={ticks("compaction", 0, MAP.height)} className="stroke-2 stroke-orange-solid" />
      </svg>
    );
    return { shape, drawing };
  }, [outline, landmarks, limit, total]);

  function spotAt({ clientX, currentTarget }: PointerEvent): Spot {
    const { left, width } = currentTarget.getBoundingClientRect();
    const exact = ((clientX - left) / width) * total - 0.5;
    const distance = (index: number): number => Math.abs(index - exact);
    for (const sort of ["compaction", "error", "prompt"] as const) {
      const near = landmarks[sort].filter((index) => distance(index) <= (SNAP_PX / width) * total);
      const [index] = near.sort((a, b) => distance(a) - distance(b));
      if (index !== undefined) return { index, sort };
    }
    return { index: within(exact + 0.5), sort: null };
  }

  function onPointerDown(event: PointerEvent): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    const { index, sort } = spotAt(event);
    (sort ? reveal : goTo)(index);
  }

  function onPointerMove(event: PointerEvent): void {
    const spot = spotAt(event);
    setHovered(event.buttons ? null : spot);
    if (event.buttons) goTo(spot.index);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const stride = total * KEY_STEP;
    const to = { ArrowLeft: first - stride, ArrowRight: Math.max(last, first + stride), Home: 0, End: total }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    goTo(within(to));
  }

  return (
    <div className="flex gap-2 border-b px-3 py-2 sm:px-4">
      <div
        role="slider"
        tabIndex={0}
        aria-label="Map of the session"
        aria-valuemin={0}
        aria-valuemax={total - 1}
        aria-valuenow={first}
        aria-valuetext={`Item ${first + 1} of ${total}`}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerLeave={() => setHovered(null)}
        onKeyDown={onKeyDown}
        className="relative h-10 min-w-0 flex-1 cursor-pointer touch-none select-none rounded-xs sm:h-12"
      >
        {drawing}
        <span
          className="pointer-events-none absolute -inset-y-0.5 min-w-1 rounded-xs bg-accent/10 ring-1 ring-accent/50"
          style={{ left: `${(first / total) * 100}%`, width: `${((last + 1 - first) / total) * 100}%` }}
        />
        {hovered && <Hint spot={hovered} />}
      </div>
      <p
        className="shrink-0 text-right text-muted text-xs"
        title={shape && context ? describeLimit(context) : undefined}
      >
        Context
        <br />
        {shape ? `limit ${limit ? formatTokens(limit) : "unknown"}` : "unknown"}
      </p>
    </div>
  );
}
