import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { parseInput } from "@/lib/core/parse-input";
import type { Prisma, Reader, Seat } from "@/lib/db/types";
import { seatOfStart } from "@/lib/delegation/start/bind";
import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";
import { openSession } from "@/lib/ingest/open-session";
import { hostOf } from "@/lib/ingest/sender";
import { wasPurged } from "@/lib/privacy/purge/tombstones";
import { ensureProject } from "@/lib/projects/ensure";
import { findSeat } from "@/lib/seats/find";
import { requireFreeName, seatNameSchema } from "@/lib/seats/names";
import { moveSessionTo } from "@/lib/sessions/move";
import type { Answer, Report, Surroundings } from "./protocol";

const FIELDS = {
  id: true,
  harness: true,
  externalId: true,
  seatId: true,
  activity: true,
  lastActivityAt: true,
  health: true,
  hook: true,
  seat: { select: { id: true, name: true, host: true, requiredFiles: true } },
} as const satisfies Prisma.SessionSelect;
export type HookedSession = Prisma.SessionGetPayload<{ select: typeof FIELDS }>;

export function findHooked(
  db: Reader,
  { harness, sessionId }: Pick<Report, "harness" | "sessionId">,
): Promise<HookedSession | null> {
  return db.session.findUnique({
    where: { harness_externalId: { harness, externalId: sessionId } },
    select: FIELDS,
  });
}

/** A seat that WATCHBILL_SEAT names is made on first use. It has no folder, and so follows its agent. */
function addNamedSeat(
  ctx: Context,
  host: string,
  report: Report,
  { remoteUrl, checkout }: Surroundings,
): Promise<Seat> {
  const name = parseInput(seatNameSchema, report.seat);
  return ctx.store.write(async (tx) => {
    const made = await findSeat(tx, name);
    if (made) return made;
    await requireFreeName(tx, name, null);
    const { id: projectId } = await ensureProject(tx, ctx, { remoteUrl, root: checkout?.mainDir });
    return tx.seat.create({
      data: { name, named: true, harness: report.harness, host, projectId, createdAt: ctx.now() },
    });
  });
}

function requireFit(seat: Seat, host: string, harness: string): void {
  if (seat.host === host && seat.harness === harness) return;
  throw new WatchbillError(
    "conflict",
    `${seat.name} is a seat for ${seat.harness} on ${seat.host}. Name another for this agent.`,
  );
}

/** A seat's token may take over a session only by showing that it can read that session's transcript. */
async function challenge(db: Reader, session: HookedSession, report: Report): Promise<Answer | null> {
  const source = await db.source.findFirst({ where: { sessionId: session.id }, orderBy: { cursor: "desc" } });
  const proof = report.surroundings?.proof;
  if (source?.cursor && proof === source.fingerprint) return null;
  if (source?.cursor && proof === undefined) return { needs: "surroundings", proveAt: Number(source.cursor) };
  throw new WatchbillError(
    "forbidden",
    `That session belongs to ${session.seat.name}, whose transcript the hook cannot show.`,
  );
}

/** The seat that Watchbill started the agent for, else the one that its environment names. */
async function startedAs(
  ctx: Context,
  host: string,
  { harness, sessionId, startId, seat }: Report,
  session: HookedSession | null,
  ownEnvironment: boolean,
): Promise<string | undefined> {
  const started =
    startId && !session?.hook ? await seatOfStart(ctx, startId, { host, harness, sessionId }) : null;
  return started?.id ?? (ownEnvironment ? seat : undefined);
}

/** The reporting session, on the seat that it was started as; or what the hook must supply first. */
export async function bindSession(ctx: Context, report: Report): Promise<HookedSession | Answer> {
  const { caller } = ctx;
  const { harness, sessionId, surroundings } = report;
  const db = ctx.store.read;
  const dialect = HOOK_DIALECTS.get(harness);
  if (!dialect)
    throw new WatchbillError(
      "invalid_input",
      `harness: expected one of ${[...HOOK_DIALECTS.keys()].join(", ")}.`,
    );

  const [host, session] = await Promise.all([hostOf(ctx), findHooked(db, report)]);
  if (!session && (await wasPurged(db, report, new Date(report.spooledAt ?? ctx.now())))) return {};
  if (session && session.seat.host !== host) {
    throw new WatchbillError("forbidden", "That session belongs to a seat on another machine.");
  }
  if (caller.kind === "seat" && !dialect.ownEnvironment && session?.seatId !== caller.id) {
    throw new WatchbillError(
      "forbidden",
      `The hook of ${harness} may be handed another agent's token. Give it the machine's.`,
    );
  }
  const wanted =
    caller.kind === "seat" ? caller.id : await startedAs(ctx, host, report, session, dialect.ownEnvironment);
  if (session && (!wanted || wanted === session.seatId || wanted === session.seat.name)) return session;

  let seat: Seat | null = wanted ? await findSeat(db, wanted) : null;
  if (session && seat?.id === session.seatId) return session;
  const unproven = session && caller.kind === "seat" && (await challenge(db, session, report));
  if (unproven) return unproven;
  if (!surroundings) return { needs: "surroundings" };

  if (wanted) seat ??= await addNamedSeat(ctx, host, report, surroundings);
  if (seat) requireFit(seat, host, harness);
  if (session && seat) await moveSessionTo(ctx, session.id, seat);
  else {
    const { cwd, remoteUrl, checkout } = surroundings;
    await openSession(
      ctx,
      host,
      { harness, sessionId, role: "main", parentSessionId: null, cwd, remoteUrl, checkout },
      seat,
      // Dated now, it would have overtaken the very report that it comes from.
      new Date(Math.min(ctx.now().getTime(), Date.parse(report.spooledAt ?? "") || Infinity)),
    );
  }
  // Again, since the collector may have come first.
  return bindSession(ctx, report);
}
