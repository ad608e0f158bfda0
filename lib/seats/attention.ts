import { plural } from "@/lib/core/text";
import type { Presence, SeatView } from "./views";

export interface AttentionFacts {
  presence: Presence;
  health: Pick<SeatView["health"], "level" | "reason" | "past" | "tooLittleEvidence" | "recoveryArmed">;
  degradedRecovery: boolean;
  unread: number;
  /** Each in a sentence. */
  collisions?: readonly string[];
  hooks?: Pick<SeatView["hooks"], "state" | "wholeMachine">;
  wake?: Pick<SeatView["wake"], "state">;
}

function healthAt({ health }: AttentionFacts, level: string): string | null {
  return health.level === level && !health.past ? `Context is ${level}: ${health.reason}` : null;
}

/** Most urgent first. Each gives its reason, or null. */
const CONCERNS: readonly ((facts: AttentionFacts) => string | null)[] = [
  (facts) => healthAt(facts, "red"),
  (facts) => (facts.health.recoveryArmed ? null : healthAt(facts, "orange")),
  ({ collisions }) => collisions?.join("; ") || null,
  ({ presence }) => (presence === "waiting" ? "Waiting on a person" : null),
  ({ presence }) => (presence === "stuck" ? "Silent for over 15 minutes in a turn" : null),
  ({ presence }) => (presence === "rate-limited" ? "Rate-limited" : null),
  ({ hooks }) => (hooks?.state === "silent" && !hooks.wholeMachine ? "Hooks are silent" : null),
  ({ wake }) => (wake?.state === "failing" ? "Wakes are failing" : null),
  ({ degradedRecovery }) => (degradedRecovery ? "Last recovery was degraded" : null),
  (facts) => (facts.health.tooLittleEvidence ? null : healthAt(facts, "yellow")),
  ({ unread }) => (unread > 0 ? plural(unread, "unread message") : null),
];

/**
 * The rank is 0 for a seat that is not live, 1 for a live one that needs nothing, and higher by its most
 * urgent concern alone, so that lesser ones come and go without moving the row.
 */
export function attentionOf(facts: AttentionFacts): SeatView["attention"] {
  if (facts.presence === "offline" || facts.presence === "never-connected") return { rank: 0, reasons: [] };
  const raised = CONCERNS.map((concern) => concern(facts));
  const first = raised.findIndex((reason) => reason !== null);
  return {
    rank: first < 0 ? 1 : 1 + CONCERNS.length - first,
    reasons: raised.filter((reason) => reason !== null),
  };
}

export interface RosterPlace {
  name: string;
  attention: { rank: number };
  lastActivityAt: string | null;
}

function ascending(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** Live seats of one rank go by name, so that rows stay put as agents work. The rest go by when they stopped. */
export function byAttention(a: RosterPlace, b: RosterPlace): number {
  const stopped = ({ attention, lastActivityAt }: RosterPlace): string =>
    (attention.rank === 0 && lastActivityAt) || "";
  return (
    b.attention.rank - a.attention.rank || ascending(stopped(b), stopped(a)) || ascending(a.name, b.name)
  );
}
