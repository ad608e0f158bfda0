/** The team's patterns and purged strings, on top of the built-in rules. */
export interface OwnRules {
  text(text: string): string;
  /** Leaves a record valid, with its ids and types. */
  record(line: string): string;
}

// On globalThis, where the server's copy of this module meets those of Next's routes.
const shared = globalThis as { watchbillOwnRules?: OwnRules | null };

export function ownRules(): OwnRules | null {
  return shared.watchbillOwnRules ?? null;
}

export function setOwnRules(rules: OwnRules | null): void {
  shared.watchbillOwnRules = rules;
}
