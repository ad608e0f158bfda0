import { levelLook } from "@/components/health/looks";
import { describeAgent, PRESENCE_LOOKS } from "@/components/seat/looks";
import type { StateLook } from "@/components/ui/badge";
import { WAKE_LOOKS } from "@/components/wake/looks";
import type { SeatView } from "@/lib/seats/views";

export const FACET_NAMES = ["level", "presence", "harness", "repo", "wake"] as const;
export type FacetName = (typeof FACET_NAMES)[number];

/** Something that the roster is filtered by. */
export interface Facet {
  label: string;
  of(seat: SeatView): string;
  /** Every value, in order, where they are known beforehand. */
  looks?: Record<string, StateLook>;
  describe?(value: string): string;
}

const LEVELS = ["red", "orange", "yellow", "green", "unknown"] as const;

export function repositoryOf({ project }: SeatView): string {
  return project.repo ?? project.name;
}

export const FACETS: Record<FacetName, Facet> = {
  level: {
    label: "Level",
    // A level that is over is no warning, so it does not pass for one.
    of: ({ health }) => (health.past && health.level !== "unknown" ? "past" : health.level),
    looks: {
      ...Object.fromEntries(LEVELS.map((level) => [level, levelLook(level)])),
      past: { ...PRESENCE_LOOKS.offline, label: "Session ended" },
    },
  },
  presence: { label: "Presence", of: (seat) => seat.presence, looks: PRESENCE_LOOKS },
  harness: {
    label: "Harness",
    of: (seat) => seat.harness,
    describe: (harness) => describeAgent({ harness, model: null }),
  },
  repo: { label: "Repository", of: repositoryOf },
  wake: { label: "Wake", of: (seat) => seat.wake.state, looks: WAKE_LOOKS },
};

export interface FacetOption {
  value: string;
  label: string;
  look?: StateLook;
  count: number;
}

/** The values that some seat has, and those that are chosen, so that they can be unchosen. */
export function optionsOf(
  facet: Facet,
  seats: readonly SeatView[],
  chosen: readonly string[],
): FacetOption[] {
  const counts = new Map(chosen.map((value) => [value, 0]));
  for (const value of seats.map(facet.of)) counts.set(value, (counts.get(value) ?? 0) + 1);
  const looks = new Map(Object.entries(facet.looks ?? {}));
  const order = [...looks.keys()];
  return [...counts]
    .map(([value, count]) => {
      const look = looks.get(value);
      return { value, count, look, label: look?.label ?? facet.describe?.(value) ?? value };
    })
    .sort((a, b) => order.indexOf(a.value) - order.indexOf(b.value) || a.label.localeCompare(b.label));
}
