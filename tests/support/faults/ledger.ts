/** `refused` was told that nothing was written. `unknown` got no answer. */
export type Outcome = "acknowledged" | "refused" | "unknown";

/** In every text of the load, so that one search lists them all. */
export const COMMON_WORD = "ledgered";
export const MARKER = /\bmark\d+x\b/;

/** What the clients were told, kept apart from the product. Each thing is known by a word of its own. */
export function createLedger() {
  let count = 0;
  return {
    nextMarker: () => `mark${count++}x`,
    mail: new Map<string, Outcome>(),
    memories: new Map<string, Outcome>(),
    /** By session id. */
    hooks: new Map<string, Outcome>(),
    /** By Idempotency-Key. */
    actions: new Map<string, { id: string | null; state: "open" | "cancelled" | "past cancelling" }>(),
    transcripts: [] as { path: string; sessionId: string; markers: string[] }[],
    /** Answers that no fault excuses. */
    surprises: [] as string[],
  };
}

export type Ledger = ReturnType<typeof createLedger>;

export function tally({ mail, memories, hooks, actions, transcripts }: Ledger) {
  const outcomes = [...mail.values(), ...memories.values(), ...hooks.values()];
  const acknowledged = (things: Map<string, Outcome>) =>
    [...things.values()].filter((outcome) => outcome === "acknowledged").length;
  return {
    mail: acknowledged(mail),
    memories: acknowledged(memories),
    hooks: acknowledged(hooks),
    actions: [...actions.values()].filter(({ id }) => id).length,
    turns: transcripts.flatMap(({ markers }) => markers).length,
    unanswered: outcomes.filter((outcome) => outcome === "unknown").length,
  };
}
