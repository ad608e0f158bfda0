import { mayReadTextOf } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import type { Prisma } from "@/lib/db/types";
import { statsOf, type Tracker } from "@/lib/health/tracker";
import { subagentActivity } from "@/lib/seats/live-sessions";
import { presenceOf } from "@/lib/seats/presence";
import { assessmentOf } from "@/lib/seats/seat-health";
import type { SessionView } from "./views";

export const SESSION_RELATIONS = {
  seat: { select: { id: true, name: true, host: true } },
  project: { select: { name: true } },
  sources: { select: { problems: true, missingAt: true, path: true } },
} as const satisfies Prisma.SessionInclude;
export type SessionRow = Prisma.SessionGetPayload<{ include: typeof SESSION_RELATIONS }>;

type Problems = SessionView["problems"];

function problemsOf({ sources }: SessionRow): Problems {
  const most = (kind: keyof Problems): number =>
    Math.max(0, ...sources.map((source) => fromJson<Partial<Problems>>(source.problems)[kind] ?? 0));
  return {
    torn: most("torn"),
    oversize: most("oversize"),
    unknown: most("unknown"),
    undecodable: most("undecodable"),
  };
}

export async function presentSessions(ctx: Context, rows: readonly SessionRow[]): Promise<SessionView[]> {
  const withSubagents = await subagentActivity(ctx.store.read, ctx.now());
  const children = await ctx.store.read.session.groupBy({
    by: ["harness", "parentExternalId"],
    where: { role: "subagent", parentExternalId: { in: rows.map((row) => row.externalId) } },
    _count: true,
  });
  return rows.map((row) => ({
    id: row.id,
    externalId: row.externalId,
    harness: row.harness,
    seat: { id: row.seat.id, name: row.seat.name },
    project: row.project.name,
    role: row.role as SessionView["role"],
    title: mayReadTextOf(ctx.caller, row.seat) ? row.title : null,
    model: row.model,
    branch: row.branch,
    presence: presenceOf(withSubagents(row), ctx.now()),
    level: assessmentOf(row)?.level ?? "unknown",
    startedAt: row.startedAt.toISOString(),
    lastActivityAt: row.lastActivityAt.toISOString(),
    stats: statsOf(fromJson<Tracker>(row.tracker)),
    subagentCount:
      children.find((group) => group.harness === row.harness && group.parentExternalId === row.externalId)
        ?._count ?? 0,
    problems: problemsOf(row),
    sourceDeleted:
      row.sources.length > 0 &&
      row.sources.every((source) => source.missingAt !== null || source.path === null),
  }));
}
