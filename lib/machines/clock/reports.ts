import type { Context, Runtime } from "@/lib/core/context";
import type { Reader } from "@/lib/db/types";
import type { DirectionFile } from "@/lib/github/model";
import type { Report } from "@/lib/hooks/protocol";
import type { ReportedMap } from "@/lib/loadmap/reported";
import type { CheckoutReport } from "@/lib/seats/checkout-report";
import { type Clock, clockOf, knownClock } from "./measure";

function corrected(clock: Clock, time: string): string {
  const at = Date.parse(time);
  const offset = Number.isNaN(at) ? 0 : clock.offsetAt(at);
  return offset === 0 ? time : (new Date(at - offset).toJSON() ?? time);
}

export async function correctHookReport(ctx: Context, report: Report): Promise<Report> {
  const clock = await clockOf(ctx);
  return report.spooledAt ? { ...report, spooledAt: corrected(clock, report.spooledAt) } : report;
}

/** A recovery compares these times with the session's. */
export async function correctCheckout(
  db: Reader,
  runtime: Runtime,
  host: string,
  state: CheckoutReport,
): Promise<CheckoutReport> {
  const clock = await knownClock(db, runtime, host);
  if (clock.right) return state;
  const { git, direction, handover } = state;
  const file = (one: DirectionFile): DirectionFile => ({
    ...one,
    changedAt: one.changedAt && corrected(clock, one.changedAt),
  });
  return {
    ...state,
    git: git && {
      ...git,
      recentCommits: git.recentCommits.map((commit) => ({ ...commit, at: corrected(clock, commit.at) })),
    },
    direction: direction.map(file),
    ...(handover && { handover: file(handover) }),
  };
}

/** The proof of reading compares these times with the transcript's. */
export async function correctLoadMap(
  db: Reader,
  runtime: Runtime,
  host: string,
  map: ReportedMap,
): Promise<ReportedMap> {
  const clock = await knownClock(db, runtime, host);
  if (clock.right) return map;
  const files = map.files.map((file) =>
    file.changedAt ? { ...file, changedAt: corrected(clock, file.changedAt) } : file,
  );
  return { ...map, files };
}
