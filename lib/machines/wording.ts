import { plural } from "@/lib/core/text";
import type { MachineView } from "./views";

const UNITS = [
  { name: "year", ms: 365.25 * 24 * 3_600_000 },
  { name: "day", ms: 24 * 3_600_000 },
  { name: "hour", ms: 3_600_000 },
  { name: "minute", ms: 60_000 },
];

export const STATE_WORDS: Record<MachineView["state"], string> = {
  reporting: "Reporting",
  silent: "Not reporting",
  expected: "Not heard yet",
  unmonitored: "Hooks only",
};

/** In its largest unit, such as "1.5 hours". */
export function describeSpan(ms: number): string {
  const unit = UNITS.find((known) => ms >= known.ms * 0.99);
  return unit
    ? plural(Number((ms / unit.ms).toFixed(1)), unit.name)
    : plural(Math.round(ms / 1000), "second");
}

export function describeOffset(ms: number): string {
  return `${describeSpan(Math.abs(ms))} ${ms > 0 ? "ahead" : "behind"}`;
}

export function collectCommand(server: string, code: string): string {
  return `watchbill collect --server ${server} --code ${code}`;
}

export function replacementWarning(name: string): string {
  return `"${name}" is in use. The machine that enrols with this code takes over its seats, and its present token is revoked.`;
}
