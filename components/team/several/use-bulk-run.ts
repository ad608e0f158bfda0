"use client";

import { useEffect, useRef, useState } from "react";
import { api } from "@/components/data/api";
import { newKey } from "@/components/data/new-key";
import type { ActionView } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";
import type { BulkKind } from "./plan";

/** A setting that was changed leaves no action to follow. */
export type Outcome = { action: ActionView | null } | { error: string };

/** The browser's other connections stay free for the page and its fellow tabs. */
const AT_ONCE = 2;

async function send(seat: SeatView, kind: BulkKind, key: string): Promise<Outcome> {
  try {
    if (kind === "bench" || kind === "unbench") {
      await api("PATCH", `/seats/${seat.id}/wake`, { benched: kind === "bench" });
      return { action: null };
    }
    const request = { kind, sessionId: seat.liveSessions > 1 ? seat.sessionId : undefined };
    const headers = { "Idempotency-Key": `${key}-${seat.id}` };
    return { action: await api<ActionView>("POST", `/seats/${seat.id}/actions`, request, headers) };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

export interface BulkRun {
  state: "unconfirmed" | "running" | "ended";
  outcomes: ReadonlyMap<string, Outcome>;
  run(seats: readonly SeatView[]): Promise<void>;
  /** Those that have not been asked yet will not be. */
  stop(): void;
}

/** One seat's failure does not stop the others, and asking again cannot ask a seat twice. */
export function useBulkRun(kind: BulkKind): BulkRun {
  const [key] = useState(newKey);
  const [state, setState] = useState<BulkRun["state"]>("unconfirmed");
  const [outcomes, setOutcomes] = useState<BulkRun["outcomes"]>(new Map());
  const waiting = useRef<SeatView[]>([]);
  useEffect(() => () => void waiting.current.splice(0), []);

  async function work(): Promise<void> {
    for (let seat = waiting.current.shift(); seat; seat = waiting.current.shift()) {
      const entry = [seat.id, await send(seat, kind, key)] as const;
      setOutcomes((before) => new Map([...before, entry]));
    }
  }

  async function run(seats: readonly SeatView[]): Promise<void> {
    waiting.current = [...seats];
    setOutcomes((before) => new Map([...before].filter(([, outcome]) => !("error" in outcome))));
    setState("running");
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    setState("ended");
  }

  return { state, outcomes, run, stop: () => void waiting.current.splice(0) };
}
