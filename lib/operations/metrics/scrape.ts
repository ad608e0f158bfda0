import { Counter, Gauge, Registry } from "prom-client";
import { z } from "zod";
import { log } from "@/lib/core/log";
import { defineOperation } from "@/lib/core/operation";
import { processReadings, type Reading, storeReadings } from "./readings";
import { requestMetrics } from "./requests";

export const METRICS_TYPE: string = requestMetrics.contentType;

function register(registry: Registry, [name, help, value]: Reading): void {
  const samples = (Array.isArray(value) ? value : [[{}, value] as const]).filter(
    ([, known]) => known !== null,
  );
  if (!samples[0]) return;
  const Metric = name.endsWith("_total") ? Counter : Gauge;
  const metric = new Metric({ name, help, labelNames: Object.keys(samples[0][0]), registers: [registry] });
  for (const [labels, known] of samples) metric.inc(labels, known ?? 0);
}

export const scrapeMetrics = defineOperation({
  name: "metrics.scrape",
  summary: "Metrics in Prometheus's text format. They hold no name and no text.",
  allow: ["viewer"],
  input: z.strictObject({}),
  output: z.string(),
  async run(ctx) {
    const stored = await storeReadings(ctx).catch((error: unknown) => {
      log.warn({ err: error }, "cannot read the store's metrics");
      return null;
    });
    const readable: Reading = [
      "watchbill_store_readable",
      "0 if the store's metrics could not be read.",
      stored ? 1 : 0,
    ];
    const registry = Registry.merge([requestMetrics]);
    for (const reading of [...processReadings(ctx), readable, ...(stored ?? [])]) register(registry, reading);
    return registry.metrics();
  },
});
