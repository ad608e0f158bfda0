import type { Runtime } from "@/lib/core/context";
import { isLive } from "@/lib/seats/presence";
import type { PurgeReport } from "../views";

const SHOWN = 20;

export type Tally = Record<string, number>;

export function add(tally: Tally, what: string, count: number): void {
  if (count > 0) tally[what] = (tally[what] ?? 0) + count;
}

export function describeTally(tally: Tally): string {
  return (
    Object.entries(tally)
      .map(([what, count]) => `${what}: ${count}`)
      .join(", ") || "nothing found"
  );
}

export async function reportOf(
  ctx: Runtime,
  affected: Tally,
  kept: Tally,
  ids: readonly string[],
): Promise<PurgeReport> {
  const rows = await ctx.store.read.session.findMany({
    where: { id: { in: ids.slice(0, SHOWN) } },
    orderBy: { lastActivityAt: "desc" },
    select: { id: true, title: true, activity: true, lastActivityAt: true, seat: { select: { name: true } } },
  });
  const listed = (tally: Tally): PurgeReport["affected"] =>
    Object.entries(tally).map(([what, count]) => ({ what, count }));
  return {
    affected: listed(affected),
    kept: listed(kept),
    sessions: rows.map((row) => ({
      id: row.id,
      seat: row.seat.name,
      title: row.title,
      live: isLive(row, ctx.now()),
    })),
  };
}
