import { abilitiesOf } from "@/lib/actions/abilities";
import { mayReadTextOf } from "@/lib/auth/permissions";
import type { Context, Runtime } from "@/lib/core/context";
import type { Prisma } from "@/lib/db/types";
import { presentClaims } from "@/lib/lanes/present";
import { confidenceSchema, recoveryStateSchema } from "@/lib/recovery/views";
import { presentWake } from "@/lib/wake/present";
import { attentionOf } from "./attention";
import { readSeatFacts, type SeatFacts } from "./facts";
import { type HookFacts, hooksOf } from "./hook-state";
import { peekLanes, presentLane, type ShownLane, shownLane } from "./lane";
import { isLive, presenceOf, presenceOnMachine, seatPresence } from "./presence";
import { seatHealth, shownSession } from "./seat-health";
import type { SeatView } from "./views";

/** A seat that only holds the archives of sub-agents and summarisers waits for a session of its own. */
export const IS_AGENT: Prisma.SeatWhereInput = {
  NOT: { named: false, latestSessionId: null, sessions: { some: {}, every: { role: { not: "main" } } } },
};
export const ON_ROSTER: Prisma.SeatWhereInput = { ...IS_AGENT, archivedAt: null };

function lastLedgerOf(seat: SeatFacts["seat"]): SeatView["lastLedger"] {
  if (!seat.lastRecovery) return null;
  const { id, confidence, state, at, ledger } = seat.lastRecovery;
  return {
    id,
    confidence: confidenceSchema.parse(confidence),
    state: recoveryStateSchema.parse(state),
    at: at.toISOString(),
    text: ledger,
  };
}

function draftEntry(
  facts: SeatFacts,
  hookFacts: HookFacts,
  now: Date,
): Omit<SeatView, "lane"> & { lane: ShownLane | null } {
  const { seat, sessions, unread, reach, standing, openActions, silentAt } = facts;
  const { claims, collisions, quietMail } = facts.lanes;
  const hooks = hooksOf(seat, sessions, hookFacts, now);
  const session = shownSession(sessions, now);
  const heard = [seat.connectedAt ?? [], sessions.map((row) => row.lastActivityAt)].flat().map(Number);
  const presence = presenceOnMachine(
    seatPresence(sessions, seat.connectedAt, now),
    Math.max(...heard),
    silentAt,
  );
  const health = seatHealth(session, now);
  const live = sessions.filter((row) => isLive(row, now));
  const connected = seat.connectedAt !== null;
  const contact = { connected, hooks: hooks.state };
  const wake = presentWake(reach, contact, now);
  const inPresence = live.filter((row) => presenceOf(row, now) === presence);
  return {
    id: seat.id,
    name: seat.name,
    harness: seat.harness,
    model: session?.model ?? null,
    host: seat.host,
    project: seat.project,
    presence,
    connected,
    hooks,
    lastActivityAt: heard.length > 0 ? new Date(Math.max(...heard)).toISOString() : null,
    lane: shownLane(session, live, claims),
    claims: presentClaims(claims, now),
    collisions,
    sessionId: session?.id ?? null,
    liveSessions: live.length,
    health,
    attention: attentionOf({
      presence,
      health,
      name: seat.name,
      session: inPresence.sort((a, b) => a.id.localeCompare(b.id))[0],
      assessedAt: session?.lastActivityAt,
      connected,
      ...standing,
      unread: unread - quietMail,
      hooks,
      wake,
      collisions,
    }),
    unread,
    wake,
    benched: seat.benchedAt !== null,
    abilities: abilitiesOf(reach, session?.id ?? null, wake, contact),
    lastLedger: lastLedgerOf(seat),
    openActions,
  };
}

/** Their entries, in the same order, and with the agents' text. */
export async function presentSeats(
  runtime: Runtime,
  seats: readonly SeatFacts[],
  hooks: HookFacts,
  now: Date,
): Promise<SeatView[]> {
  const drafts = seats.map((facts) => draftEntry(facts, hooks, now));
  const live = await peekLanes(
    runtime,
    drafts.flatMap(({ lane }) => lane?.lane ?? []),
  );
  return drafts.map((draft) => ({ ...draft, lane: draft.lane && presentLane(draft.lane, live) }));
}

export function withoutText(view: SeatView): SeatView {
  return view.lastLedger ? { ...view, lastLedger: { ...view.lastLedger, text: null } } : view;
}

/** One seat's entry, read afresh, whether or not it is on the roster. */
export async function readEntry(ctx: Context, seatId: string): Promise<SeatView | undefined> {
  const { seats, hooks } = await readSeatFacts(ctx, {}, seatId);
  const [view] = await presentSeats(ctx, seats, hooks, ctx.now());
  return view && (mayReadTextOf(ctx.caller, view) ? view : withoutText(view));
}
