import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { clip } from "@/lib/core/text";
import type { Seat, Session } from "@/lib/db/types";
import { levelSchema } from "@/lib/health/model";
import { verdictOf, verdictSchema } from "@/lib/health/verdict";
import { getSeatRow } from "./find";
import { seatKeySchema } from "./names";
import { isLive } from "./presence";
import { assessmentOf } from "./seat-health";
import { sessionInView } from "./session-in-view";

const inputSchema = z.strictObject({
  seat: seatKeySchema.optional().describe("By default, that of the token, the session or the checkout."),
  sessionId: z.string().min(1).max(200).optional().describe("By default, the one that was active last."),
  host: z.string().max(255).optional(),
  dir: z.string().max(4096).optional().describe("The root of a checkout on `host`."),
});
type Input = z.infer<typeof inputSchema>;

const seatVerdictSchema = verdictSchema.extend({
  seat: z.string(),
  sessionId: z.string().nullable(),
  level: z.enum([...levelSchema.options, "unknown"]),
  /** The session has ended, so this is how it stood then. */
  past: z.boolean(),
});
export type SeatVerdict = z.infer<typeof seatVerdictSchema>;

async function seatOfCheckout(ctx: Context, host: string, dir: string): Promise<Seat> {
  const here = { role: "main", checkoutDir: dir };
  const seats = await ctx.store.read.seat.findMany({
    where: { host, OR: [{ dir }, { latestSession: here }] },
    include: { latestSession: { select: { activity: true, lastActivityAt: true } } },
    orderBy: { createdAt: "asc" },
  });
  const heard = (seat: (typeof seats)[number]): number => Number(seat.latestSession?.lastActivityAt ?? 0);
  const [last, ...others] = seats.sort((a, b) => heard(b) - heard(a));
  if (!last)
    throw new WatchbillError(
      "not_found",
      `No seat works in ${clip(dir, 200)}. Name one; \`watchbill status\` lists them.`,
    );
  const rivals = others.filter(({ latestSession }) => latestSession && isLive(latestSession, ctx.now()));
  if (rivals.length === 0) return last;
  const names = [last, ...rivals].map(({ name }) => name).join(" and ");
  throw new WatchbillError("conflict", `${names} work in this checkout. Name one, or set WATCHBILL_SEAT.`);
}

async function seatMeant(ctx: Context, { seat, sessionId, host, dir }: Input): Promise<Seat> {
  const db = ctx.store.read;
  const named = seat ?? (ctx.caller.kind === "seat" ? ctx.caller.id : undefined);
  if (named) return getSeatRow(db, named);
  if (sessionId) {
    const owner = await db.seat.findFirst({
      where: { sessions: { some: { OR: [{ id: sessionId }, { externalId: sessionId }] } } },
    });
    if (owner) return owner;
    throw new WatchbillError(
      "not_found",
      `There is no session "${clip(sessionId, 80)}". Its folder may not be watched.`,
    );
  }
  if (host && dir) return seatOfCheckout(ctx, host, dir);
  throw new WatchbillError("invalid_input", "Give seat, sessionId, or host and dir.");
}

/** Not the worst live one, as on the roster: a loop asks about the run that has just finished. */
async function sessionMeant(
  ctx: Context,
  seat: Seat,
  sessionId: string | undefined,
): Promise<Session | null> {
  const id = sessionId ?? seat.latestSessionId;
  return id ? sessionInView(ctx, seat, id) : null;
}

export const getVerdict = defineOperation({
  name: "health.verdict",
  summary: "Whether a loop should go on, finish and hand over, or stop.",
  allow: ["viewer", "seat", "machine"],
  input: inputSchema,
  output: seatVerdictSchema,
  async run(ctx, input) {
    const seat = await seatMeant(ctx, input);
    const session = await sessionMeant(ctx, seat, input.sessionId);
    const health = session && assessmentOf(session);
    return {
      ...verdictOf(health),
      seat: seat.name,
      sessionId: session?.externalId ?? null,
      level: health?.level ?? ("unknown" as const),
      past: session !== null && !isLive(session, ctx.now()),
    };
  },
});
