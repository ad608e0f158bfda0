/** How the ledger's lane-state begins when the record shows no safe next step. The one missing fact follows. */
export const ASK_A_PERSON = "none found; ask a person ";

export function missingFactOf(laneState: string): string | null {
  return laneState.startsWith(ASK_A_PERSON) ? laneState.slice(ASK_A_PERSON.length) : null;
}
