import type { Context } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import type { Seat, Session } from "@/lib/db/types";
import { laneOfSession } from "@/lib/lanes/claims";
import { labelOf } from "@/lib/lanes/names";
import { openCommitments } from "@/lib/mail/commitments";
import { latestHandover } from "@/lib/mail/handover";
import type { CheckoutReport } from "@/lib/seats/checkout-report";
import { assessmentOf } from "@/lib/seats/seat-health";
import type { Material } from "./draw";
import { presentCheckpoint } from "./store";

const TURNS_READ = 50;

/** A seat without a transcript still has the memories, mail and checkpoints that it sent over MCP. */
export async function gatherMaterial(ctx: Context, seat: Seat, session: Session | null): Promise<Material> {
  const db = ctx.store.read;
  const own = { seatId: seat.id, sessionId: session?.externalId };
  const dir = session?.checkoutDir ?? seat.dir;
  const [saved, opening, handover, commitments, checkout] = await Promise.all([
    db.checkpoint.findFirst({ where: { ...own, origin: "agent" }, orderBy: { createdAt: "desc" } }),
    db.memory.findFirst({
      where: { ...own, kind: "turn" },
      orderBy: { seq: "asc" },
      select: { prompt: true },
    }),
    latestHandover(db, seat.id, session?.externalId ?? null, ctx.now()),
    openCommitments(db, seat.id),
    dir ? db.checkout.findUnique({ where: { host_dir: { host: seat.host, dir } } }) : null,
  ]);
  const recent = await db.memory.findMany({ where: own, orderBy: { seq: "desc" }, take: TURNS_READ });
  // The turn in which a checkpoint was saved went on afterwards.
  const savedIn = saved ? recent.findIndex(({ kind, at }) => kind === "turn" && at <= saved.createdAt) : -1;
  const turns = savedIn < 0 ? recent : recent.slice(0, savedIn + 1);
  const inForce = await laneOfSession(db, seat.id, session, ctx.now());
  const errors = session && assessmentOf(session)?.indicators.repeatedErrors;
  return {
    saved: saved && presentCheckpoint(saved),
    turns: turns.reverse().map(({ open, prompt, response, files }) => ({
      open,
      prompt,
      response,
      files: fromJson<string[]>(files),
    })),
    openingPrompt: opening?.prompt ?? null,
    handover: handover?.body ?? null,
    promises: commitments.filter(({ kind }) => kind === "promise").map(({ text }) => text),
    lane: inForce && labelOf(inForce.lane),
    checkoutDir: dir,
    uncommitted: (checkout && fromJson<CheckoutReport>(checkout.report).git?.uncommitted) ?? [],
    failures: errors?.state === "triggered" ? errors.evidence : [],
  };
}
