import { randomBytes } from "node:crypto";
import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { checkAudience, hasRole } from "@/lib/auth/permissions";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { seal } from "@/lib/core/seal";
import { webhookUrlSchema } from "@/lib/core/webhook";
import type { Dispatch, Seat, SeatWake, Tx } from "@/lib/db/types";
import { findHarness } from "@/lib/harnesses/registry";
import { readEntry } from "@/lib/seats/entries";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { readWakeFacts } from "./facts";
import { WAKE_ROUTES, type WakeRoute } from "./routes";
import { routeChoiceSchema, type SeatWakeView, seatWakeSchema } from "./views";
import { sealAddress } from "./webhook-address";

const ATTEMPTS_SHOWN = 10;

function presentAttempt({ id, route, state, detail, takenAt }: Dispatch): SeatWakeView["attempts"][number] {
  const shown = state === "delivered" || state === "failed" ? state : "sent";
  return { id, route: route as WakeRoute, state: shown, detail, at: takenAt.toISOString() };
}

function possibleRoutesOf({ harness }: Seat): WakeRoute[] {
  return [...(findHarness(harness)?.wakeRoutes ?? []), "webhook"];
}

export const getSeatWake = defineOperation({
  name: "wakes.seat",
  summary: "How a seat is woken, and its last attempts.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ name: seatKeySchema }),
  output: seatWakeSchema,
  async run(ctx, { name }) {
    const db = ctx.store.read;
    const seat = await getSeatRow(db, name);
    const [entry, [facts]] = await Promise.all([readEntry(ctx, seat.id), readWakeFacts(db, ctx, [seat])]);
    if (!entry || !facts) throw new WatchbillError("not_found", `${seat.name} has just been removed.`);
    const { config, sessions, used, team } = facts;
    const attempts = await db.dispatch.findMany({
      where: { seatId: seat.id, kind: "wake" },
      orderBy: { takenAt: "desc" },
      take: ATTEMPTS_SHOWN,
    });
    return {
      ...entry.wake,
      choice: routeChoiceSchema.parse(config?.route ?? "auto"),
      possibleRoutes: possibleRoutesOf(seat),
      routes: WAKE_ROUTES.filter((route) =>
        route === "webhook" ? config?.webhookUrl : sessions.some(({ routes }) => routes.includes(route)),
      ),
      benched: entry.benched,
      webhook: config?.webhookUrl
        ? { url: hasRole(ctx.caller, "admin") ? new URL(config.webhookUrl).origin : null }
        : null,
      budget: { used, limit: team.seatBudget },
      attempts: attempts.map(presentAttempt),
    };
  },
});

const changesSchema = z.strictObject({
  benched: z.boolean().optional().describe("A benched seat is not woken for mail."),
  route: routeChoiceSchema.optional(),
  webhookUrl: webhookUrlSchema
    .nullable()
    .optional()
    .describe(
      "It is sealed, and only its origin is shown again. Setting it makes a new secret. Null removes the webhook.",
    ),
});

async function bench(tx: Tx, ctx: Context, seat: Seat, benched: boolean): Promise<void> {
  if (benched === (seat.benchedAt !== null)) return;
  await tx.seat.update({ where: { id: seat.id }, data: { benchedAt: benched ? ctx.now() : null } });
  await recordAudit(tx, ctx, benched ? "seats.bench" : "seats.unbench", seat.name);
}

/** Returns the new webhook's secret. The old route's failures say nothing of the new one. */
async function reroute(
  tx: Tx,
  ctx: Context,
  seat: Seat,
  { route, webhookUrl }: z.infer<typeof changesSchema>,
): Promise<string | undefined> {
  const choices = ["auto", "off", ...possibleRoutesOf(seat)];
  if (route && !choices.includes(route)) {
    const message = `route: ${seat.name}'s harness has no ${route}. Choose one of ${choices.join(", ")}.`;
    throw new WatchbillError("invalid_input", message);
  }
  const secret = webhookUrl ? randomBytes(32).toString("base64url") : undefined;
  const update: Partial<SeatWake> = {
    ...{ failures: 0, obstacle: null, obstacleAt: null, retryAt: null },
    ...(route && { route: route === "auto" ? null : route }),
    ...(webhookUrl !== undefined && {
      ...sealAddress(ctx, webhookUrl),
      webhookSecret: secret ? seal(ctx.secret, secret) : null,
    }),
  };
  await tx.seatWake.upsert({ where: { seatId: seat.id }, create: { ...update, seatId: seat.id }, update });
  // The rest of an address may hold a key.
  const webhook = webhookUrl && new URL(webhookUrl).origin;
  await recordAudit(tx, ctx, "wakes.route", seat.name, JSON.stringify({ route, webhook }));
  return secret;
}

export const updateSeatWake = defineOperation({
  name: "wakes.updateSeat",
  summary: "Bench a seat or bring it back. An admin may also choose its route and set its webhook.",
  allow: ["operator"],
  input: changesSchema
    .extend({ name: seatKeySchema })
    .refine(
      (given) => Object.keys(given).length > 1,
      "Nothing to change: give benched, route or webhookUrl.",
    ),
  output: seatWakeSchema,
  async run(ctx, { name, ...changes }) {
    const rerouted = changes.route !== undefined || changes.webhookUrl !== undefined;
    if (rerouted) checkAudience(ctx.caller, ["admin"], "Changing a seat's wake route");
    const secret = await ctx.store.write(async (tx) => {
      const seat = await getSeatRow(tx, name);
      if (changes.benched !== undefined) await bench(tx, ctx, seat, changes.benched);
      await recordChange(tx, ctx, "seat", seat.id);
      return rerouted ? reroute(tx, ctx, seat, changes) : undefined;
    });
    const view = await getSeatWake(ctx, { name });
    return { ...view, webhook: view.webhook && { ...view.webhook, secret } };
  },
});
