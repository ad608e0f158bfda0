import { clip, oneLine } from "@/lib/core/text";
import { type Entry, SOURCE } from "@/lib/db/search/entries";
import { type Clause, walk } from "@/lib/db/search/matches";
import { sqlOf } from "@/lib/db/sql";
import type { Reader } from "@/lib/db/types";
import { memoryText } from "../index/queue";
import { among, joined, type Scope } from "./scope";
import { anyFacet, type Candidate, type Stream, timeOf, UNDESCRIBED } from "./stream";

const MAX_TITLE = 120;

/** Of the entry `e` and its memory `m`. */
function readable({ own, teamProjectId, seatId, harness, projectIds, session }: Scope): Clause[] {
  const [isOwn, ...seats] = joined("AND", among(`m."seatId"`, own));
  return [
    [`m."seq" = e."ref"`],
    joined("OR", [[isOwn, ...seats], ...among(`m."projectId"`, teamProjectId)]),
    [`e."part" <> CASE WHEN ${isOwn} THEN 'shared' ELSE 'whole' END`, ...seats],
    ...among(`m."seatId"`, seatId),
    ...among(`m."projectId"`, projectIds),
    ...among(`m."sessionId"`, session),
    ...(harness ? [[`m."seatId" IN (SELECT "id" FROM "Seat" WHERE "harness" = ?)`, harness] as const] : []),
  ];
}

export async function loadMemories(db: Reader, rows: readonly Entry[]): Promise<Candidate[]> {
  const stored = await db.memory.findMany({
    where: { seq: { in: rows.map(({ ref }) => ref) } },
    omit: { tools: true, refs: true },
    include: { seat: { select: { name: true, harness: true } } },
  });
  const memories = new Map(stored.map((memory) => [memory.seq, memory]));
  const projects = await db.project.findMany({
    where: { id: { in: [...new Set(stored.map((one) => one.projectId))] } },
  });
  const turns = new Set<string>();
  return rows.flatMap((row) => {
    const memory = memories.get(row.ref);
    if (!memory) return [];
    const { id, seat, kind, prompt } = memory;
    const text = memoryText(memory, row.part);
    // A fork whose records have no ids makes memories of its own.
    if (row.part === "turn" && turns.size === turns.add(`${memory.seatId} ${text}`).size) return [];
    const project = projects.find((one) => one.id === memory.projectId);
    const described = {
      ...UNDESCRIBED,
      ...{ id, memoryId: id, kind: "memory" as const, part: kind, at: timeOf(row) },
      ...{ seat: seat.name, harness: seat.harness, repo: project?.repo ?? project?.name ?? null },
      title: clip(oneLine(prompt.slice(0, MAX_TITLE * 10)), MAX_TITLE) || null,
      url: `/search/memories/${encodeURIComponent(id)}`,
    };
    return { id: row.id, text, weight: row.part === "turn" ? 1 : 1.1, session: memory.sessionId, described };
  });
}

/** The entries of those of these memories that are in scope. */
export function memoryEntries(db: Reader, scope: Scope, seqs: readonly number[]): Promise<Entry[]> {
  const [where, ...values] = joined("AND", readable(scope));
  return sqlOf(db).all(
    `SELECT e.* FROM "SearchEntry" e CROSS JOIN "Memory" m WHERE e."source" = ${SOURCE.memory} AND e."ref" IN (${seqs})
     AND +e."id" >= ${scope.range[0]} AND +e."id" < ${scope.range[1]} AND ${where}`,
    values,
  );
}

/** A turn is found as a memory only where its transcript is not searched. */
export function memoryStream(db: Reader, scope: Scope): Stream | null {
  const { kinds, own, teamProjectId } = scope;
  if (!kinds.includes("memory")) return null;
  const where = readable(scope);
  const beside = kinds.includes("transcript");
  if (beside)
    where.push(joined("OR", [[`e."part" <> 'turn'`], ...(own ? among(`NOT m."seatId"`, own) : [])]));
  const reach = [...anyFacet("shelf", own), ...anyFacet("project", teamProjectId)].flat();
  const facets = [
    ...anyFacet("part", beside && !teamProjectId ? "note" : undefined),
    ...(reach.length > 0 ? [reach] : []),
    ...anyFacet("shelf", scope.seatId),
    ...anyFacet("project", scope.projectIds),
    ...anyFacet("session", scope.session),
  ];
  const tables = [`"Memory" m`];
  return {
    window: 60,
    find: (wanted, range, limit) =>
      walk(sqlOf(db), {
        index: "SearchMemory",
        wanted: [...wanted, ...facets],
        range,
        tables,
        columns: [],
        where,
        limit,
      }),
    load: (rows) => loadMemories(db, rows),
  };
}
