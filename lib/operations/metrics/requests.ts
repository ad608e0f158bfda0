import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { processWide } from "@/lib/core/process-wide";

/** By route. They stay open on purpose, so their durations would say nothing. */
const STREAMS: Record<string, string> = {
  "/api/v1/changes": "changes",
  "/api/v1/hooks/wait": "waiter",
  "/api/v1/collector/wait": "collector",
};
const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

function create() {
  const registry = new Registry();
  const registers = [registry];
  const streams = new Gauge({
    name: "watchbill_open_streams",
    help: "Live update streams, and waiters' and collectors' long polls, that this server holds open.",
    labelNames: ["kind"],
    registers,
  });
  for (const kind of Object.values(STREAMS)) streams.set({ kind }, 0);
  return {
    registry,
    streams,
    requests: new Counter({
      name: "watchbill_http_requests_total",
      help: "Requests that this server has answered. 499 is for a client that left first.",
      labelNames: ["method", "route", "status"],
      registers,
    }),
    durations: new Histogram({
      name: "watchbill_http_request_duration_seconds",
      help: "From a request's arrival to its answer's last byte, streams left out.",
      labelNames: ["method", "route"],
      buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
      registers,
    }),
  };
}

const { registry, streams, requests, durations } = processWide("request metrics", create);

export const requestMetrics: Registry = registry;

/** `route` is a pattern, never a path, so that the labels are few. Returns what to call when it has ended. */
export function countRequest(given: string, route: string): (status: number, seconds: number) => void {
  const method = METHODS.includes(given) ? given : "other";
  const kind = STREAMS[route];
  if (kind) streams.inc({ kind });
  return (status, seconds) => {
    requests.inc({ method, route, status });
    if (kind) streams.dec({ kind });
    else durations.observe({ method, route }, seconds);
  };
}
