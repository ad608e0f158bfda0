import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import type { Reader, Summary } from "@/lib/db/types";
import {
  authorField,
  authorIdOf,
  browseFields,
  MAX_MATCHES,
  type Page,
  type Paging,
  pageByTime,
  pageOfRanking,
} from "@/lib/memory/browse";
import { termsOf } from "@/lib/memory/query";
import { WITH_AUTHOR } from "@/lib/memory/search";
import { presentSummary } from "./find";
import { searchSummaries } from "./search";
import { listedSummarySchema } from "./views";

type Authored = Summary & { seat: { name: string } };

async function bestMatches(
  db: Reader,
  seatId: string | undefined,
  q: string,
  paging: Paging,
): Promise<Page<Authored>> {
  const { rows: seqs, nextCursor } = pageOfRanking(
    paging,
    await searchSummaries(db, termsOf(q), { seatId }, MAX_MATCHES),
  );
  const rows = await db.summary.findMany({ where: { seq: { in: seqs } }, include: WITH_AUTHOR });
  return { rows: rows.sort((a, b) => seqs.indexOf(a.seq) - seqs.indexOf(b.seq)), nextCursor };
}

export const listSummaries = defineOperation({
  name: "summaries.list",
  summary:
    "Summaries of finished sessions, each with its author: newest first, or with q the best matches first.",
  allow: ["reader"],
  input: z.strictObject({ seat: authorField, ...browseFields }),
  output: z.object({ summaries: z.array(listedSummarySchema), nextCursor: z.string().nullable() }),
  async run(ctx, { seat, q, ...paging }) {
    const db = ctx.store.read;
    const seatId = await authorIdOf(db, seat);
    const { rows, nextCursor } = await (q
      ? bestMatches(db, seatId, q, paging)
      : pageByTime(paging, ({ where, ...query }) =>
          db.summary.findMany({ ...query, where: { seatId, ...where }, include: WITH_AUTHOR }),
        ));
    const summaries = rows.map((row) => ({
      ...presentSummary(row),
      id: String(row.seq),
      author: row.seat.name,
      sessionId: row.transcriptId,
      turns: row.memoryCount,
    }));
    return { summaries, nextCursor };
  },
});
