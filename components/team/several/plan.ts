import { Armchair, type LucideIcon, UserCheck } from "lucide-react";
import { KIND_LOOKS } from "@/components/actions/looks";
import type { Ability } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";

/** A delegation is missing, since each needs a receiver and a checkpoint of its own. */
export const BULK_KINDS = [
  "recover",
  "refresh",
  "checkpoint",
  "compact",
  "wake",
  "bench",
  "unbench",
] as const;
export type BulkKind = (typeof BULK_KINDS)[number];

export const BULK_LOOKS: Record<BulkKind, { label: string; icon: LucideIcon; does: string }> = {
  ...KIND_LOOKS,
  bench: { label: "Bench", icon: Armchair, does: "It is no longer woken for new work." },
  unbench: { label: "Unbench", icon: UserCheck, does: "It is woken for new work again." },
};

export function abilityFor(seat: SeatView, kind: BulkKind): Ability {
  if (kind !== "bench" && kind !== "unbench") return seat.abilities[kind];
  const standing = seat.benched ? "It is benched" : "It is not benched";
  return seat.benched === (kind === "bench")
    ? { works: "never", reason: `${standing} as it is.`, fix: null }
    : { works: "now", reason: `${standing} now.`, fix: null };
}
