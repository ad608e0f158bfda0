import { isDeepStrictEqual } from "node:util";
import type { Runtime } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import type { Reader, Seat, Session, Tx } from "@/lib/db/types";
import { correctLoadMap } from "@/lib/machines/clock/reports";
import type { ReportedMap } from "./reported";

export interface ReportKey {
  host: string;
  harness: string;
  dir: string;
}

export interface StoredReport {
  map: ReportedMap;
  at: Date;
}

/** A map belongs to a checkout, since a seat can work in several and several seats in one. */
export function reportKey(
  { host, harness, dir: own }: Pick<Seat, "host" | "harness" | "dir">,
  session: Pick<Session, "checkoutDir" | "cwd"> | null,
): ReportKey | null {
  const dir = session?.checkoutDir ?? session?.cwd ?? own;
  return dir ? { host, harness, dir } : null;
}

export async function findReport(db: Reader, key: ReportKey): Promise<StoredReport | null> {
  const row = await db.loadReport.findUnique({ where: { host_harness_dir: key } });
  return row && { map: fromJson<ReportedMap>(row.map), at: row.reportedAt };
}

/** True when it differs from the one before. */
export async function saveReport(
  tx: Tx,
  runtime: Runtime,
  key: ReportKey,
  reported: ReportedMap,
): Promise<boolean> {
  const map = await correctLoadMap(tx, runtime, key.host, reported);
  const cost = map.files
    .filter(({ startTokens }) => startTokens > 0)
    .map(({ label, startTokens }) => ({ path: label, tokens: startTokens }))
    .sort((a, b) => b.tokens - a.tokens);
  const update = { map: toJson(map), cost: toJson(cost), reportedAt: runtime.now() };
  const before = await findReport(tx, key);
  const where = { host_harness_dir: key };
  await tx.loadReport.upsert({ where, create: { ...key, ...update }, update, select: { dir: true } });
  return !isDeepStrictEqual(before?.map, JSON.parse(JSON.stringify(map)));
}
