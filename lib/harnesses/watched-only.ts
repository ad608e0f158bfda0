import type { Harness } from "./types";

/** For a harness that Watchbill reads, but has no hooks for. `compact` is its own command. */
export function watchedOnly(label: string, compact: string): Harness["reachFixes"] {
  return {
    wake: `Watchbill has no hooks for ${label}. An admin can give the seat a token for MCP, and a webhook that starts its turn.`,
    compact: `Type \`${compact}\` in ${label}.`,
  };
}
