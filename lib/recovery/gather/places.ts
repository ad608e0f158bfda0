import { z } from "zod";
import { fromJson } from "@/lib/db/json";
import type { Reader, Session } from "@/lib/db/types";
import { formatRef, repoOfRemote } from "@/lib/github/refs";
import type { CheckoutReport } from "@/lib/seats/checkout-report";
import type { Lane, SeatRecord } from "../evidence";
import { distinct, repoOf } from "../text/mentions";
import type { Subject } from "./subject";

const MAX_SIBLINGS = 5;
const SIBLING_DAYS = 14;
const SIBLING_TURNS = 200;
/** A damaged turn fails the check that reads the turns, and not this one too. */
const refsSchema = z.array(z.string()).catch([]);
const assigneesSchema = z.record(z.string(), z.array(z.string())).catch({});

export function laneOf(session: Pick<Session, "laneRepo" | "laneNumber" | "laneBranch">): Lane {
  const { laneRepo: repo, laneNumber: number, laneBranch: branch } = session;
  return { repo, ref: repo && number ? formatRef({ repo, number }) : null, branch };
}

/** Another owner's repository is more often a dependency that was read than work of the seat's. */
async function readSiblingRefs(
  db: Reader,
  { seat, running }: Subject,
  home: string,
  since: Date,
): Promise<string[]> {
  const turns = await db.memory.findMany({
    where: { seatId: seat.id, at: { gt: since } },
    select: { sessionId: true, refs: true },
    orderBy: { at: "desc" },
    take: SIBLING_TURNS,
  });
  const refs = turns.flatMap(({ sessionId, refs }) =>
    running.includes(sessionId ?? "") ? [] : refsSchema.parse(refs),
  );
  const owner = home.slice(0, home.indexOf("/") + 1);
  return distinct(refs)
    .filter((ref) => ref.startsWith(owner) && repoOf(ref) !== home)
    .slice(0, MAX_SIBLINGS);
}

export async function readPlaces(
  db: Reader,
  subject: Subject,
  enterpriseHost: string | undefined,
  now: Date,
): Promise<Pick<SeatRecord, "checkout" | "siblingLanes" | "siblingRefs" | "formerAssignees">> {
  const { seat, session, project } = subject;
  const since = new Date(now.getTime() - SIBLING_DAYS * 86_400_000);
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
      lastActivityAt: { gt: since },
      OR: [{ laneNumber: { not: null } }, { laneBranch: { not: null } }],
    },
    select: { laneRepo: true, laneNumber: true, laneBranch: true },
    orderBy: { lastActivityAt: "desc" },
    take: MAX_SIBLINGS,
  });
  const ours = { seatId: seat.id, state: { not: "self-reported" } };
  const select = { assignees: true };
  // Two recoveries can share a millisecond, and only the seat knows which came last.
  const last =
    (await db.recovery.findFirst({ where: { ...ours, lastOf: { isNot: null } }, select })) ??
    (await db.recovery.findFirst({ where: ours, select, orderBy: { at: "desc" } }));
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
    siblingRefs: home ? await readSiblingRefs(db, subject, home, since) : [],
    formerAssignees: assigneesSchema.parse(last?.assignees),
  };
}
