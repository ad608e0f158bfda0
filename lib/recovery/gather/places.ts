import { z } from "zod";
import { fromJson } from "@/lib/db/json";
import type { Reader, Session } from "@/lib/db/types";
import { formatRef, repoOfRemote } from "@/lib/github/refs";
import type { CheckoutReport } from "@/lib/seats/checkout-report";
import type { Lane, SeatRecord } from "../evidence";
import type { Subject } from "./subject";

const MAX_SIBLINGS = 5;
const SIBLING_DAYS = 14;
const assigneesSchema = z.record(z.string(), z.array(z.string())).catch({});

export function laneOf(session: Pick<Session, "laneRepo" | "laneNumber" | "laneBranch">): Lane {
  const { laneRepo: repo, laneNumber: number, laneBranch: branch } = session;
  return { repo, ref: repo && number ? formatRef({ repo, number }) : null, branch };
}

export async function readPlaces(
  db: Reader,
  { seat, session, project }: Subject,
  enterpriseHost: string | undefined,
  now: Date,
): Promise<Pick<SeatRecord, "checkout" | "siblingLanes" | "formerAssignees">> {
  const dir = session?.checkoutDir ?? session?.cwd ?? seat.dir;
  const row = dir ? await db.checkout.findUnique({ where: { host_dir: { host: seat.host, dir } } }) : null;
  const report = row && fromJson<CheckoutReport>(row.report);
  const remote = report?.git?.remoteUrl;
  const home = session?.laneRepo ?? project.repo;
  const elsewhere = await db.session.findMany({
    where: {
      seatId: seat.id,
      role: "main",
      laneRepo: { not: home },
      projectId: home ? undefined : { not: project.id },
      lastActivityAt: { gt: new Date(now.getTime() - SIBLING_DAYS * 86_400_000) },
      OR: [{ laneNumber: { not: null } }, { laneBranch: { not: null } }],
    },
    select: { laneRepo: true, laneNumber: true, laneBranch: true },
    orderBy: { lastActivityAt: "desc" },
    take: MAX_SIBLINGS,
  });
  const last = await db.recovery.findFirst({
    where: { seatId: seat.id, state: { not: "self-reported" } },
    select: { assignees: true },
    orderBy: { at: "desc" },
  });
  return {
    checkout: dir
      ? {
          dir,
          repo: remote ? repoOfRemote(remote, enterpriseHost) : null,
          report,
          at: row?.reportedAt ?? null,
        }
      : null,
    siblingLanes: elsewhere.map(laneOf),
    formerAssignees: assigneesSchema.parse(last?.assignees),
  };
}
