import type { Errands } from "./errands";
import { exchange } from "./exchange";
import { type Line, Refusal } from "./line";
import type { Waiting } from "./spool";

/** Sends spooled reports in order, for as long as it `mayGoOn` to the next. */
export async function replaySpool(
  line: Line,
  errands: () => Promise<Errands>,
  waiting: readonly Waiting[],
  mayGoOn: (next: Waiting) => boolean,
): Promise<void> {
  const leftToOthers = new Set<string>();
  for (const each of waiting) {
    if (!mayGoOn(each)) return;
    // Whoever has one of a session's reports sends the later ones too.
    const claim = leftToOthers.has(each.session) ? null : each.claim();
    if (!claim) {
      leftToOthers.add(each.session);
      continue;
    }
    const { entry } = claim;
    try {
      await ("receipt" in entry
        ? line.send("/hooks/receipts", entry.receipt)
        : exchange(line, errands, entry.call, { spooledAt: entry.at }));
    } catch (error) {
      if (!(error instanceof Refusal)) {
        claim.putBack();
        throw error;
      }
    }
    claim.remove();
  }
}
