import { median, type Result } from "../result";
import { describeDelays, worstOf } from "./delays";
import type { Measures, Timing } from "./measure";

const ROSTER_MS = 50;
const GROWTH = 1.5;
const ON_PAGE_MS = 1000;

export interface Run extends Measures {
  seats: number;
  events: number;
}

function rosterResult(name: string, { p95, baseline }: Timing): Result {
  return {
    name,
    measured: `p95 ${p95.toFixed(1)} ms, ${(p95 / baseline).toFixed(1)}x a request that does nothing (${baseline.toFixed(1)} ms)`,
    target: `under ${ROSTER_MS} ms`,
    met: p95 < ROSTER_MS,
  };
}

function delayResult(name: string, delays: readonly number[], { p95 }: Timing): Result {
  return {
    name,
    measured: `${describeDelays(delays)}; the p50 is ${(median(delays) / p95).toFixed(0)}x the roster's p95`,
    target: `within ${ON_PAGE_MS} ms`,
    met: delays.length > 0 && worstOf(delays) <= ON_PAGE_MS,
  };
}

function resultsOf(database: string, run: Run): Result[] {
  const of = `${database}, ${run.seats} seats, ${run.events.toLocaleString("en")} events`;
  const cpu =
    run.cpuMsPerEvent === null
      ? ""
      : `; ${run.cpuMsPerEvent.toFixed(1)} ms of the server's CPU for each event, all told`;
  const clients = `the simulated clients made ${run.requestsPerSecond.toFixed(0)} requests a second`;
  return [
    rosterResult(`${of}: the roster, seats quiet`, run.quiet),
    rosterResult(`${of}: the roster, each seat writing an event a second`, run.busy),
    delayResult(`${of}: from the append until the browser has painted it`, run.painted, run.busy),
    ...(run.fetched.length > 0
      ? [delayResult(`${of}: until each simulated client has it, for every seat`, run.fetched, run.busy)]
      : []),
    { name: `${of}: the load`, measured: `${clients}${cpu}` },
  ];
}

export function report(database: string, small: Run, large: Run): Result[] {
  const growth = (state: "quiet" | "busy", label: string): Result => {
    const times = large[state].p95 / small[state].p95;
    const baseline = large[state].baseline / small[state].baseline;
    return {
      name: `${database}: growth of the roster's p95 at ten times the size, seats ${label}`,
      measured: `${times.toFixed(2)}x; the baseline's ${baseline.toFixed(2)}x`,
      target: `at most ${GROWTH}x`,
      met: times <= GROWTH,
    };
  };
  return [
    ...resultsOf(database, small),
    ...resultsOf(database, large),
    growth("quiet", "quiet"),
    growth("busy", "writing"),
  ];
}
