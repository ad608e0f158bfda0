import { type Entry, SOURCE } from "@/lib/db/search/entries";
import { type Clause, walk } from "@/lib/db/search/matches";
import type { Sql } from "@/lib/db/sql";
import { PARTS, type Part } from "../index/parts";
import { among, joined, type Scope } from "./scope";
import { anyFacet, type Candidate, type Stream, timeOf, UNDESCRIBED } from "./stream";
import { textsInArchive, textsInBlocks } from "./texts";

type Row = Entry &
  Record<"sessionId" | "externalId" | "harness" | "seat" | "repo", string> & { title: string | null };
type Allowed = { key: number; sessionId: string; shelf: string }[] | undefined;

const TABLES = [`"SearchSession" x`, `"Session" s`, `"Seat" seat`, `"Project" p`];
const JOINS: Clause = [
  `x."key" = e."ref" AND s."id" = x."sessionId" AND seat."id" = s."seatId" AND p."id" = s."projectId"`,
];
const COLUMNS = [
  `x."sessionId", s."externalId", s."harness", s."title", seat."name" AS seat, coalesce(p."repo", p."name") AS repo`,
];

/** Undefined for all. */
async function allowedSessions(sql: Sql, scope: Scope): Promise<Allowed> {
  const clauses = [
    ...among(`s."seatId"`, scope.own),
    ...among(`s."seatId"`, scope.seatId),
    ...among(`s."harness"`, scope.harness),
    ...among(`s."projectId"`, scope.projectIds),
    ...among(`s."externalId"`, scope.session),
  ];
  if (clauses.length === 0) return undefined;
  const [where, ...values] = joined("AND", clauses);
  return sql.all(
    `SELECT x."key", x."sessionId", x."shelf" FROM "Session" s JOIN "SearchSession" x ON x."sessionId" = s."id" WHERE ${where}`,
    values,
  );
}

/** A fork's copy is left out only where the original is in scope. Copies that kept their time lie side by side. */
function notCopied(inScope: string): Clause[] {
  return [
    [
      `e."shift" = 0 OR NOT EXISTS (SELECT 1 FROM "SearchEntry" o WHERE o."id" BETWEEN e."id" - e."shift" AND e."id" - 1
         AND o."digest" = e."digest" AND o."id" - o."shift" = e."id" - e."shift" AND o."ref" <> e."ref" AND +o."ref" ${inScope})`,
    ],
    [
      `x."forkOf" IS NULL OR NOT EXISTS (SELECT 1 FROM "Session" os CROSS JOIN "SearchSession" ox CROSS JOIN "SearchEntry" o
         WHERE os."harness" = s."harness" AND os."externalId" = x."forkOf" AND ox."sessionId" = os."id" AND ox."key" <> x."key"
         AND o."source" = ${SOURCE.session} AND o."ref" = ox."key" AND o."digest" = e."digest" AND +o."ref" ${inScope})`,
    ],
  ];
}

export function messageUrl(sessionId: string, item: number | null): string {
  return `/archive/${sessionId}?at=${item}`;
}

function toCandidate(row: Row, text: string): Candidate {
  const { id, sessionId, item, seat, title, part, tool, harness, repo } = row;
  const { speaker, weight } = PARTS[part as Part];
  const facts = { seat, title, part, speaker, tool, harness, repo, sessionId, item, at: timeOf(row) };
  const url = messageUrl(sessionId, item);
  const described = {
    ...UNDESCRIBED,
    ...facts,
    id: `${sessionId}:${item}`,
    kind: "transcript" as const,
    url,
  };
  return { id, text, weight, session: row.externalId, described };
}

function streamOf(
  sql: Sql,
  scope: Scope,
  allowed: Allowed,
  index: "SearchTalk" | "SearchWork",
): Stream<Row> | null {
  const { speaker, tool } = scope;
  const parts = (Object.keys(PARTS) as Part[]).filter((name) => {
    const part = PARTS[name];
    return (
      part.index === index && part.speaker === (speaker ?? part.speaker) && (!tool || part.speaker === "tool")
    );
  });
  if (parts.length === 0 || allowed?.length === 0) return null;
  const bySession = anyFacet(
    "session",
    allowed?.map(({ sessionId }) => sessionId),
  );
  const facets = [
    ...(allowed?.length === 1
      ? bySession
      : anyFacet(
          "shelf",
          allowed?.map(({ shelf }) => shelf),
        )),
    ...anyFacet("tool", tool),
    ...anyFacet("part", speaker && speaker !== "tool" ? parts : undefined),
  ];
  const inScope = allowed ? `IN (${allowed.map(({ key }) => key)})` : "> 0";
  const where: Clause[] = [
    JOINS,
    [`+e."ref" ${inScope}`],
    ...among(`e."part"`, parts),
    ...(tool ? [[`lower(e."tool") = lower(?)`, tool] as const] : []),
    ...notCopied(inScope),
  ];
  const talk = index === "SearchTalk";
  return {
    window: talk ? 100 : 20,
    find: (wanted, range, limit) =>
      walk(sql, {
        index,
        wanted: [...wanted, ...facets],
        range,
        tables: TABLES,
        columns: COLUMNS,
        where,
        limit,
      }),
    async load(rows) {
      const texts = await (talk ? textsInBlocks(sql, rows) : textsInArchive(sql, rows));
      return rows.map((row) => toCandidate(row, texts.get(row.id) ?? ""));
    },
  };
}

/** Dialogue, and the work of tools. */
export async function transcriptStreams(sql: Sql, scope: Scope): Promise<(Stream | null)[]> {
  if (!scope.kinds.includes("transcript")) return [null, null];
  const allowed = await allowedSessions(sql, scope);
  return [streamOf(sql, scope, allowed, "SearchTalk"), streamOf(sql, scope, allowed, "SearchWork")];
}
