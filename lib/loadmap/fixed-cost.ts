import { fromJson } from "@/lib/db/json";
import type { Reader, Seat } from "@/lib/db/types";
import { reportKey } from "./reports";

export interface FixedCost {
  tokens: number;
  files: { path: string; tokens: number }[];
  at: string;
}

/** What a seat's files cost every context, largest first. Null until its machine has reported them. */
export async function fixedCostOf(db: Reader, seat: Pick<Seat, "id">): Promise<FixedCost | null> {
  const latestSession = { select: { checkoutDir: true, cwd: true } };
  const row = await db.seat.findUnique({ where: { id: seat.id }, include: { latestSession } });
  const key = row && reportKey(row, row.latestSession);
  const report =
    key &&
    (await db.loadReport.findUnique({
      where: { host_harness_dir: key },
      select: { cost: true, reportedAt: true },
    }));
  if (!report) return null;
  const files = fromJson<FixedCost["files"]>(report.cost);
  const tokens = files.reduce((sum, file) => sum + file.tokens, 0);
  return { tokens, files, at: report.reportedAt.toISOString() };
}
