"use client";

import { type ReactNode, useSyncExternalStore } from "react";
import { formatAge, formatMoment } from "./format";

const TICK_MS = 10_000;

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

/** An age that keeps itself current, with the exact time on hover. The browser draws it, in its own zone. */
export function Ago({ at, short }: { at: string; short?: boolean }): ReactNode {
  const age = useSyncExternalStore(
    subscribe,
    () => formatAge(Date.now() - Date.parse(at)),
    () => null,
  );
  return (
    <time dateTime={at} title={age ? formatMoment(at) : undefined} className="whitespace-nowrap">
      {(short ? age?.replace(/^just | ago$/, "") : age) ?? "\u00A0"}
    </time>
  );
}
