import type { Situation } from "../situation";
import type { Change } from "../stale/change";

export interface Step {
  /** The ledger's last value. */
  lane: string;
  /** What the brief ends with. */
  text: string;
}

export type Finder = (situation: Situation, changes: readonly Change[]) => Step | null;

export function step(name: string, action: string, more: string = ""): Step {
  return { lane: `${name}: ${action}`, text: `On ${name}: ${action}. ${more}`.trim() };
}
