import { formatDuration } from "@/components/ui/format";

export interface Series {
  key: string;
  label: string;
  colour: string;
}

/** One bar. `values` is null where they are unknown. */
export interface Datum {
  label: string;
  values: Readonly<Record<string, number>> | null;
}

/** How a chart's figures are written: briefly on its axis, and exactly in its tooltip and table. */
export interface Unit {
  tick(value: number): string;
  exact(value: number): string;
  /** The steps that its axis may take, from the smallest up. */
  steps: readonly number[];
}

const series = (key: string, label: string, colour: string): Series => ({
  key,
  label,
  colour: `var(--color-${colour})`,
});

export const OUTCOMES: Series[] = [
  series("recovered", "Recovered", "green"),
  series("degraded", "Degraded", "orange-solid"),
  series("unbriefed", "No brief", "line-strong"),
];
export const CHECK_RESULTS: Series[] = [
  series("failed", "Failed", "orange-solid"),
  series("skipped", "Skipped", "line-strong"),
];
export const LEVELS: Series[] = [
  series("green", "Green", "green"),
  series("yellow", "Yellow", "yellow-solid"),
  series("orange", "Orange", "orange-solid"),
  series("red", "Red", "red"),
];
export const TOKENS: Series[] = [
  series("input", "Input", "accent"),
  series("output", "Output", "violet"),
  series("cacheWrite", "Cache writes", "muted"),
  series("cacheRead", "Cache reads", "line-strong"),
];

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });
const ROUND_STEPS = Array.from({ length: 14 }, (_, power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
).flat();
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

export const COUNT: Unit = {
  tick: (value) => COMPACT.format(value).replace("K", "k"),
  exact: (value) => value.toLocaleString("en-US"),
  steps: ROUND_STEPS,
};
export const TIME: Unit = {
  tick: (ms) =>
    ms === 0 ? "0" : ms < HOUR ? `${Math.round(ms / MINUTE)}m` : `${Number((ms / HOUR).toFixed(1))}h`,
  exact: (ms) => (ms === 0 ? "0" : formatDuration(ms)),
  steps: [
    ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE),
    ...ROUND_STEPS.map((hours) => hours * HOUR),
  ],
};

export function totalOf(values: Datum["values"], shown: readonly Series[]): number {
  return shown.reduce((sum, { key }) => sum + (values?.[key] ?? 0), 0);
}
