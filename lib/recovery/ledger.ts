import { type Check, isSettled } from "./check";
import { line } from "./text/quote";
import type { Confidence } from "./views";

const MAX_VALUE = 2000;

export function confidenceOf(checks: readonly Check[]): Confidence {
  return checks.every(isSettled) ? "recovered" : "degraded";
}

function confidenceLine(checks: readonly Check[]): string {
  const open = checks
    .filter((check) => !isSettled(check))
    .map(({ key, status, remedy }) => `${key} ${status}: ${remedy?.replace(/\.$/, "")}`);
  return open.length === 0 ? "recovered" : `degraded (${open.join("; ")})`;
}

/** Every value is folded onto its line here, whatever a check put into it. */
export function writeLedger(checks: readonly Check[], lane: string): string {
  return [
    "context-recovery:",
    ...checks
      .filter(({ key }) => key !== "reading")
      .map(({ key, summary }) => `- ${key}: ${line(summary, MAX_VALUE)}`),
    `- confidence: ${line(confidenceLine(checks), MAX_VALUE)}`,
    `lane-state: next-lane (${line(lane, MAX_VALUE)})`,
  ].join("\n");
}
