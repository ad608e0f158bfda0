import { createHash } from "node:crypto";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { storable } from "@/lib/core/text";
import { fromJson, toJson } from "@/lib/db/json";
import type { Tx } from "@/lib/db/types";
import type { Check } from "../check";
import type { Target } from "../gather/subject";
import { confidenceOf } from "../ledger";
import { parseLedger, type WrittenLedger } from "./parse";

const COMPARED = 20;
/** Allows for a transcript's clock. */
const SKEW_MS = 60_000;
/** The other lines have fixed empty values, which two ledgers may share by chance. */
const DISTINCTIVE: readonly string[] = ["recency", "semantic", "live-state"];
const DISTINCTIVE_LENGTH = 24;

function isEcho({ checks }: WrittenLedger, ours: readonly Check[]): boolean {
  const plain = (text: string = ""): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const pairs = checks
    .filter(({ status }) => status !== "skipped")
    .map(({ key, summary }) => ({
      key,
      theirs: plain(summary),
      own: plain(ours.find((check) => check.key === key)?.summary),
    }));
  return (
    pairs.every(({ theirs, own }) => theirs === own) ||
    pairs.some(
      ({ key, theirs, own }) =>
        DISTINCTIVE.includes(key) && theirs.length >= DISTINCTIVE_LENGTH && own.startsWith(theirs),
    )
  );
}

/** The same ledger in a reply, a memory and a message of one day is one ledger, however often it is read. */
function idOf(seatId: string, at: Date, { checks, verdict }: WrittenLedger): string {
  const hex = createHash("sha256")
    .update(JSON.stringify([seatId, at.toISOString().slice(0, 10), verdict, checks]))
    .digest("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

/** Stores the ledger in a redacted text of the agent's own, unless it only repeats one of Watchbill's. */
export async function noteOwnLedger(
  tx: Tx,
  ctx: Context,
  author: Target,
  at: Date,
  text: string,
): Promise<void> {
  const ledger = parseLedger(storable(text));
  if (!ledger) return;
  const { seatId, sessionId } = author;
  const id = idOf(seatId, at, ledger);
  if ((await tx.recovery.count({ where: { id } })) > 0) return;
  const ours = await tx.recovery.findMany({
    where: { seatId, state: { not: "self-reported" }, at: { lte: new Date(at.getTime() + SKEW_MS) } },
    select: { checks: true },
    orderBy: { at: "desc" },
    take: COMPARED,
  });
  if (ours.some(({ checks }) => isEcho(ledger, fromJson<Check[]>(checks)))) return;

  const seat = await tx.seat.findUniqueOrThrow({
    where: { id: seatId },
    select: { name: true, lastRecovery: { select: { at: true } } },
  });
  await tx.recovery.create({
    data: {
      ...{ id, seatId, sessionId, at },
      state: "self-reported",
      requestedBy: seat.name,
      confidence: ledger.verdict === "recovered" ? confidenceOf(ledger.checks) : "degraded",
      agentVerdict: ledger.verdict,
      ledger: ledger.text,
      brief: "",
      checks: toJson(ledger.checks),
      laneState: ledger.laneState,
    },
  });
  if (!seat.lastRecovery || seat.lastRecovery.at <= at) {
    await tx.seat.update({ where: { id: seatId }, data: { lastRecoveryId: id } });
  }
  await recordChange(tx, ctx, "recovery", seatId);
}
