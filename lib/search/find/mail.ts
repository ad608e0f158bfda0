import type { Entry } from "@/lib/db/search/entries";
import { type Clause, walk } from "@/lib/db/search/matches";
import { sqlOf } from "@/lib/db/sql";
import type { Reader } from "@/lib/db/types";
import { mailText } from "../index/queue";
import { among, joined, type Scope } from "./scope";
import { type Candidate, type Stream, timeOf, UNDESCRIBED } from "./stream";

type Row = Entry & { seat: string | null; harness: string | null; repo: string | null };

const SENDER = `FROM "Seat" WHERE "id" = m."senderId"`;
const COLUMNS = [
  `(SELECT "name" ${SENDER}) AS seat`,
  `(SELECT "harness" ${SENDER}) AS harness`,
  `(SELECT coalesce("repo", "name") FROM "Project" WHERE "id" = m."projectId") AS repo`,
];

function fromOrTo(seats: readonly string[] | string | undefined): Clause[] {
  return among(`d."recipientId"`, seats).map(([received, ...values]) =>
    joined("OR", [
      ...among(`m."senderId"`, seats),
      [`EXISTS (SELECT 1 FROM "Delivery" d WHERE d."messageSeq" = m."seq" AND ${received})`, ...values],
    ]),
  );
}

async function load(db: Reader, rows: readonly Row[]): Promise<Candidate[]> {
  const stored = await db.message.findMany({
    where: { seq: { in: rows.map(({ ref }) => ref) }, retractedAt: null },
    select: {
      seq: true,
      id: true,
      threadId: true,
      senderName: true,
      address: true,
      subject: true,
      body: true,
    },
  });
  const messages = new Map(stored.map((message) => [message.seq, message]));
  return rows.flatMap((row) => {
    const message = messages.get(row.ref);
    if (!message) return [];
    const { id, threadId, senderName, address, subject } = message;
    const described = {
      ...UNDESCRIBED,
      ...{
        id,
        messageId: id,
        kind: "mail" as const,
        part: "mail",
        at: timeOf(row),
        title: subject,
        to: address,
      },
      ...{ seat: row.seat ?? senderName, harness: row.harness, repo: row.repo },
      url: `/mail?thread=${encodeURIComponent(threadId)}`,
    };
    return { id: row.id, text: mailText(message), weight: 1, session: null, described };
  });
}

export function mailStream(db: Reader, scope: Scope): Stream<Row> | null {
  if (!scope.kinds.includes("mail")) return null;
  const where: Clause[] = [
    [`m."seq" = e."ref" AND m."retractedAt" IS NULL`],
    ...fromOrTo(scope.own),
    ...fromOrTo(scope.seatId),
    ...among(`m."projectId"`, scope.projectIds),
    ...among(`m."originSessionId"`, scope.session),
    ...among(`(SELECT "harness" ${SENDER})`, scope.harness),
  ];
  return {
    window: 60,
    find: (wanted, range, limit) =>
      walk(sqlOf(db), {
        index: "SearchMail",
        wanted,
        range,
        tables: [`"Message" m`],
        columns: COLUMNS,
        where,
        limit,
      }),
    load: (rows) => load(db, rows),
  };
}
