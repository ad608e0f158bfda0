import { plural } from "@/lib/core/text";
import { describeCollision } from "@/lib/lanes/describe";
import type { CollisionView } from "@/lib/lanes/views";
import type { NeedKind, Remedy, SeatNeed } from "@/lib/needs/views";
import type { Presence, SeatView } from "./views";

/** What is amiss with a seat's latest recovery, if that is recent. */
export interface RecoveryTrouble {
  id: string;
  at: string;
  /** The checks that degraded it. Null if it is not degraded. */
  unsettled: readonly string[] | null;
  /** A fault in the set-up alone degraded it, and that is shown once, for the team. */
  bySetUp: boolean;
  undelivered: boolean;
  /** It asks a person for the one missing fact, and has no answer yet. */
  asks: boolean;
}

export interface AttentionFacts {
  name: string;
  presence: Presence;
  /** The session that gives the seat its presence. */
  session?: { id: string; lastActivityAt: Date };
  health: Pick<SeatView["health"], "level" | "reason" | "past" | "tooLittleEvidence" | "recoveryArmed">;
  /** When the session that gives the seat its level was last heard. */
  assessedAt?: Date;
  unread: number;
  recovery?: RecoveryTrouble;
  collisions?: readonly CollisionView[];
  hooks?: Pick<SeatView["hooks"], "state" | "wholeMachine" | "fix">;
  wake?: Pick<SeatView["wake"], "state" | "reason">;
  /** It has called Watchbill with its own credential. */
  connected?: boolean;
  isSnoozed?(need: Pick<SeatNeed, "kind" | "subjectId">): boolean;
}

type SeatNeedKind = Exclude<NeedKind, "machine">;
type Finding = { reason: string; remedy: Remedy } & Partial<Pick<SeatNeed, "subjectId" | "detail" | "at">>;
type Rule = (facts: AttentionFacts) => Finding | Finding[] | false | null | undefined;

function healthAt({ health }: AttentionFacts, level: string): string | null {
  return health.level === level && !health.past ? `Context is ${level}: ${health.reason}` : null;
}

function levelAt(facts: AttentionFacts, level: string, remedy: Remedy): Finding | null {
  const reason = healthAt(facts, level);
  return reason ? { reason, remedy, at: facts.assessedAt?.toISOString() } : null;
}

function ofSession({ session }: AttentionFacts, reason: string, remedy: Remedy): Finding {
  return { reason, remedy, subjectId: session?.id, at: session?.lastActivityAt.toISOString() };
}

function ofRecovery({ id, at }: RecoveryTrouble, reason: string, remedy: Remedy): Finding {
  return { reason, remedy, subjectId: id, at };
}

function degraded({ recovery }: AttentionFacts): Finding | null {
  if (!recovery?.unsettled || recovery.bySetUp) return null;
  const detail = recovery.unsettled.length > 0 ? `Not settled: ${recovery.unsettled.join(", ")}.` : null;
  return { ...ofRecovery(recovery, "Last recovery was degraded", "recover"), detail };
}

function undelivered({ presence, recovery, hooks, wake, connected }: AttentionFacts): Finding | null {
  // Nothing reaches a machine that is not reporting, which is one need of the team's.
  if (!recovery?.undelivered || presence === "unknown") return null;
  // Asking again helps only where something can carry the brief.
  const cutOff =
    hooks?.state === "silent" || (hooks?.state === "none" && !connected && wake?.state === "off");
  const finding = ofRecovery(
    recovery,
    "Its recovery brief has not reached it",
    cutOff ? "connect" : "recover",
  );
  return { ...finding, detail: wake?.state === "armed" ? null : wake?.reason };
}

/** What a person has to see to, most urgent first. Needs you, the roster's count and the alerts all follow from these. */
const NEEDS: Record<SeatNeedKind, Rule> = {
  red: (facts) => levelAt(facts, "red", "checkpoint"),
  orange: (facts) => !facts.health.recoveryArmed && levelAt(facts, "orange", "delegate"),
  collision: ({ collisions = [], name }) =>
    collisions.map((collision) => ({
      reason: describeCollision(collision, name),
      detail: `${collision.seats[0]} was there first.`,
      remedy: "release",
      subjectId: collision.id,
      at: collision.since,
    })),
  waiting: (facts) => facts.presence === "waiting" && ofSession(facts, "Waiting on a person", "reply"),
  question: ({ recovery }) =>
    recovery?.asks && ofRecovery(recovery, "Its recovery asks what to work on", "answer"),
  stuck: (facts) =>
    facts.presence === "stuck" && ofSession(facts, "Silent for over 15 minutes in a turn", "inspect"),
  hooks: ({ hooks }) =>
    hooks?.state === "silent" &&
    !hooks.wholeMachine && { reason: "Hooks are silent", detail: hooks.fix, remedy: "connect" },
  wake: ({ wake, presence }) =>
    presence !== "unknown" &&
    wake?.state === "failing" && { reason: "Wakes are failing", detail: wake.reason, remedy: "wake" },
  degraded,
  undelivered,
};

/** These move a seat up the roster, below every need, and ask nothing of a person. */
const REMARKS: readonly ((facts: AttentionFacts) => string | null)[] = [
  ({ presence }) => (presence === "rate-limited" ? "Rate-limited" : null),
  (facts) => (facts.health.tooLittleEvidence ? null : healthAt(facts, "yellow")),
  ({ unread }) => (unread > 0 ? plural(unread, "unread message") : null),
];

function needsOf(facts: AttentionFacts, kind: SeatNeedKind): SeatNeed[] {
  return [NEEDS[kind](facts) || []]
    .flat()
    .map(({ reason, remedy, subjectId = "", detail = null, at = null }) => {
      const snoozed = facts.isSnoozed?.({ kind, subjectId }) ?? false;
      return { kind, subjectId, reason, detail, remedy, at, snoozed };
    });
}

/**
 * The rank is 0 for a seat that is not live, 1 for a live one that needs nothing, and higher by its most
 * urgent concern alone, so that lesser ones come and go without moving the row.
 */
export function attentionOf(facts: AttentionFacts): SeatView["attention"] {
  if (facts.presence === "offline" || facts.presence === "never-connected")
    return { rank: 0, reasons: [], needs: [] };
  const byKind = (Object.keys(NEEDS) as SeatNeedKind[]).map((kind) => needsOf(facts, kind));
  const raised = [
    ...byKind.map((needs) => needs.map(({ reason }) => reason).join("; ") || null),
    ...REMARKS.map((remark) => remark(facts)),
  ];
  const first = raised.findIndex((reason) => reason !== null);
  return {
    rank: first < 0 ? 1 : 1 + raised.length - first,
    reasons: raised.filter((reason) => reason !== null),
    needs: byKind.flat(),
  };
}

/** The test behind every count of who needs a person. */
export function needsAttention({ attention }: Pick<SeatView, "attention">): boolean {
  return attention.needs.some(({ snoozed }) => !snoozed);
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
