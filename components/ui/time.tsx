"use client";

import { type ReactNode, useSyncExternalStore } from "react";
import { formatAge, formatMoment, formatStep, formatWait } from "./format";

const TICK_MS = 10_000;

/** One clock for the page, so that hundreds of times are drawn again together. */
const ticking = new Set<() => void>();
let clock: ReturnType<typeof setInterval> | undefined;

function subscribe(onTick: () => void): () => void {
  ticking.add(onTick);
  clock ??= setInterval(() => {
    for (const tick of ticking) tick();
  }, TICK_MS);
  return () => {
    ticking.delete(onTick);
    if (ticking.size > 0) return;
    clearInterval(clock);
    clock = undefined;
  };
}

/** Keeps itself current, with the exact time on hover. The browser draws it, in its own zone. */
function Time({ at, describe }: { at: string; describe(): string }): ReactNode {
  const text = useSyncExternalStore(subscribe, describe, () => null);
  return (
    <time dateTime={at} title={text ? formatMoment(at) : undefined} className="whitespace-nowrap">
      {text ?? "\u00A0"}
    </time>
  );
}

export function Ago({ at, short }: { at: string; short?: boolean }): ReactNode {
  const age = (): string => formatAge(Date.now() - Date.parse(at));
  return <Time at={at} describe={short ? () => age().replace(/^just | ago$/, "") : age} />;
}

export function Until({ at }: { at: string }): ReactNode {
  return <Time at={at} describe={() => formatWait(Date.parse(at) - Date.now())} />;
}

export function At({ at }: { at: string }): ReactNode {
  return <Time at={at} describe={() => formatStep(at, new Date())} />;
}
