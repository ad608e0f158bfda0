import { processWide } from "@/lib/core/process-wide";

/** The team's patterns and purged strings, on top of the built-in rules. */
export interface OwnRules {
  text(text: string): string;
  /** Leaves a record valid, with its ids and types. */
  record(line: string): string;
}

const shared = processWide<{ rules: OwnRules | null }>("own rules", () => ({ rules: null }));

export function ownRules(): OwnRules | null {
  return shared.rules;
}

export function setOwnRules(rules: OwnRules | null): void {
  shared.rules = rules;
}
