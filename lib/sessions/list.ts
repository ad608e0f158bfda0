import { z } from "zod";
import { mayReadTextOf } from "@/lib/auth/permissions";
import { defineOperation } from "@/lib/core/operation";
import { newestFirst, pageFields } from "@/lib/core/paging";
import type { Prisma, Reader } from "@/lib/db/types";
import { assessmentOf } from "@/lib/seats/seat-health";
import { summaryOf } from "@/lib/summaries/find";
import { filterFields, matching } from "./filters";
import { getSessionRow } from "./find";
import { presentSessions, SESSION_RELATIONS } from "./present";
import { type SessionView, sessionDetailSchema, sessionListSchema } from "./views";

const MAX_SUBAGENTS = 200;
const MAX_ORPHANS = 500;

/** Sub-agents whose parent was never archived, and which could otherwise not be reached. */
async function orphans(db: Reader): Promise<Prisma.SessionWhereInput> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT child."id" FROM "Session" child
    WHERE child."role" = 'subagent' AND NOT EXISTS (
      SELECT 1 FROM "Session" parent
      WHERE parent."harness" = child."harness" AND parent."externalId" = child."parentExternalId")
    ORDER BY child."lastActivityAt" DESC LIMIT ${MAX_ORPHANS}`;
  return { id: { in: rows.map(({ id }) => id) } };
}

export const listSessions = defineOperation({
  name: "sessions.list",
  summary: "Archived sessions, the most recently active first. Sub-agents are listed under their parent.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ ...filterFields, ...pageFields(30, 200) }),
  output: sessionListSchema,
  async run(ctx, { cursor, limit, ...filters }) {
    const db = ctx.store.read;
    const { query, finish } = newestFirst("lastActivityAt", { cursor, limit });
    const { rows, nextCursor } = finish(
      await db.session.findMany({
        ...query,
        where: {
          NOT: { archive: { records: 0 } },
          AND: [query.where, await matching(db, filters), { OR: [{ role: "main" }, await orphans(db)] }],
        },
        include: SESSION_RELATIONS,
      }),
    );
    return { sessions: await presentSessions(ctx, rows), nextCursor };
  },
});

export const getSession = defineOperation({
  name: "sessions.get",
  summary: "One session with its sub-agents, by Watchbill's id or the harness's.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ id: z.string().max(200) }),
  output: sessionDetailSchema,
  async run(ctx, { id }) {
    const db = ctx.store.read;
    const row = await getSessionRow(db, id);
    const { harness, externalId, parentExternalId } = row;
    const parent = parentExternalId
      ? await db.session.findFirst({ where: { harness, externalId: parentExternalId }, select: { id: true } })
      : null;
    const children = await db.session.findMany({
      where: { harness, parentExternalId: externalId, role: "subagent" },
      include: SESSION_RELATIONS,
      orderBy: { startedAt: "asc" },
      take: MAX_SUBAGENTS,
    });
    const [session, ...subagents] = await presentSessions(ctx, [row, ...children]);
    const text = mayReadTextOf(ctx.caller, row.seat)
      ? { cwd: row.cwd, summary: await summaryOf(db, row) }
      : { cwd: null, summary: null };
    const context = assessmentOf(row)?.context ?? null;
    return { ...(session as SessionView), parentId: parent?.id ?? null, subagents, context, ...text };
  },
});
