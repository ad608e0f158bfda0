import type { Context } from "@/lib/core/context";
import type { Seat, Session } from "@/lib/db/types";
import { readEntry } from "@/lib/seats/entries";
import { readWakeFacts } from "@/lib/wake/facts";
import { abilitiesOf } from "./abilities";
import { enqueue } from "./enqueue";
import type { Identity } from "./idempotency";
import type { ActionWithSeats } from "./present";
import type { Abilities, Ability, ActionKind } from "./views";

async function abilitiesFor(
  ctx: Context,
  seat: Seat,
  session: Session | null,
): Promise<Abilities | undefined> {
  const [entry, [facts]] = await Promise.all([
    readEntry(ctx, seat.id),
    readWakeFacts(ctx.store.read, ctx, [seat]),
  ]);
  if (!entry || !facts) return undefined;
  return abilitiesOf(facts, session?.id ?? null, entry.wake, {
    connected: entry.connected,
    hooks: entry.hooks.state,
  });
}

function whyItWaits(ability: Ability | undefined): string | null {
  return ability && ability.works !== "now" ? [ability.reason, ability.fix].filter(Boolean).join(" ") : null;
}

/** Queues it even if nothing reaches the agent now, since that may change before it expires. It then says why it waits. */
export async function requestOfAgent(
  ctx: Context,
  kind: Exclude<ActionKind, "recover" | "delegate">,
  seat: Seat,
  session: Session | null,
  identity: Identity,
): Promise<ActionWithSeats> {
  const abilities = await abilitiesFor(ctx, seat, session);
  // A webhook starts a new session, which has to be able to collect it.
  const passesOn = kind === "refresh" && session?.activity === "ended" && abilities?.refresh.works === "now";
  return enqueue(ctx, {
    kind,
    seat,
    target: seat,
    identity,
    sessionId: passesOn ? undefined : session?.externalId,
    attach: async (tx) => ({
      detail: whyItWaits(abilities?.[kind]),
      stage: kind === "checkpoint" && abilities?.refresh.works === "never" ? "unaskable" : null,
      mailSeq:
        kind === "compact" ? ((await tx.message.aggregate({ _max: { seq: true } }))._max.seq ?? 0) : null,
    }),
  });
}
