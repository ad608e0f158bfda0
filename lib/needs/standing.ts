import { asSystem, type Runtime } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import type { Reader, Recovery } from "@/lib/db/types";
import { getGithub } from "@/lib/github/connection";
import { type Check, isSettled } from "@/lib/recovery/check";
import { ASK_A_PERSON, missingFactOf } from "@/lib/recovery/next/question";
import type { RecoveryTrouble } from "@/lib/seats/attention";
import { liveSince } from "@/lib/seats/presence";
import type { SeatFilter } from "@/lib/seats/which";
import { isWakeText } from "@/lib/wake/marker";
import { keyOf } from "./keys";
import type { SeatNeed } from "./views";

/** A wake or the next tool call delivers a brief well within this. */
export const DELIVERED_WITHIN_MS = 2 * 60_000;
const GITHUB_CHECKS: readonly string[] = ["live-state", "direction"];

const FIELDS = {
  id: true,
  seatId: true,
  state: true,
  confidence: true,
  occasion: true,
  laneState: true,
  checks: true,
  at: true,
} as const;
type Row = Pick<Recovery, keyof typeof FIELDS>;

export interface NeedStanding {
  recovery: RecoveryTrouble | undefined;
  isSnoozed(need: Pick<SeatNeed, "kind" | "subjectId">): boolean;
}

/** Those whose question stands. A person who has prompted the agent since has answered it there. */
async function stillAsking(db: Reader, rows: readonly Row[]): Promise<Row[]> {
  const asking = rows.filter((row) => row.state !== "self-reported" && missingFactOf(row.laneState));
  if (asking.length === 0) return [];
  const turns = await db.memory.findMany({
    where: { kind: "turn", OR: asking.map(({ seatId, at }) => ({ seatId, at: { gt: at } })) },
    select: { seatId: true, prompt: true },
  });
  const prompted = new Set(turns.filter(({ prompt }) => !isWakeText(prompt)).map(({ seatId }) => seatId));
  return asking.filter(({ seatId }) => !prompted.has(seatId));
}

/** One that a person asked for and then cancelled is owed to nobody. */
async function overdue(db: Reader, rows: readonly Row[], now: Date): Promise<Row[]> {
  const late = rows.filter((row) => row.state === "prepared" && +now - +row.at >= DELIVERED_WITHIN_MS);
  if (late.length === 0) return [];
  const queued = await db.action.findMany({
    where: { state: "queued", kind: "recover" },
    select: { recoveryId: true },
  });
  return late.filter(({ id, occasion }) => occasion || queued.some(({ recoveryId }) => recoveryId === id));
}

async function readTroubles(runtime: Runtime, seatId?: SeatFilter): Promise<Map<string, RecoveryTrouble>> {
  const db = runtime.store.read;
  const now = runtime.now();
  const rows = await db.recovery.findMany({
    where: {
      lastOf: { is: seatId ? { id: seatId } : { archivedAt: null } },
      at: { gt: liveSince(now) },
      OR: [{ confidence: "degraded" }, { state: "prepared" }, { laneState: { startsWith: ASK_A_PERSON } }],
    },
    select: FIELDS,
  });
  const [asking, undelivered] = await Promise.all([stillAsking(db, rows), overdue(db, rows, now)]);
  const badToken =
    rows.some(({ confidence }) => confidence === "degraded") &&
    (await getGithub(asSystem(runtime), {})).fault?.cause === "bad-token";
  return new Map(
    rows.map((row) => {
      const open = fromJson<Check[]>(row.checks).flatMap((check) => (isSettled(check) ? [] : check.key));
      const trouble = {
        id: row.id,
        at: row.at.toISOString(),
        unsettled: row.confidence === "degraded" ? open : null,
        bySetUp: badToken && open.length > 0 && open.every((key) => GITHUB_CHECKS.includes(key)),
        undelivered: undelivered.includes(row),
        asks: asking.includes(row),
      };
      return [row.seatId, trouble];
    }),
  );
}

/** For every seat, or those named, in a number of queries that does not depend on the seats. */
export async function readNeedStanding(
  runtime: Runtime,
  only?: SeatFilter,
): Promise<(seatId: string) => NeedStanding> {
  const [troubles, snoozes] = await Promise.all([
    readTroubles(runtime, only),
    runtime.store.read.incident.findMany({
      where: { seatId: only, clearedAt: null, snoozedUntil: { gt: runtime.now() } },
      select: { seatId: true, kind: true, subjectId: true },
    }),
  ]);
  const snoozed = new Set(snoozes.map(keyOf));
  return (seatId) => ({
    recovery: troubles.get(seatId),
    isSnoozed: (need) => snoozed.has(keyOf({ ...need, seatId })),
  });
}
