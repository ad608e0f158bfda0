import type { Turn } from "./evidence";

const SHOWN_TURNS = 5;

/** The harness woke the agent with a report, such as that a background task has ended. */
export function isNotification({ prompt }: Turn): boolean {
  return /^\s*<[\w-]*notification>/.test(prompt);
}

/** Those that the brief tells. A run of notifications must not push out the request that they serve. */
export function shownTurns(turns: readonly Turn[]): Turn[] {
  return turns
    .filter((turn, age) => age === 0 || turn.files.length > 0 || !isNotification(turn))
    .slice(0, SHOWN_TURNS);
}
