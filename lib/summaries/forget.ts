import { isDeepStrictEqual } from "node:util";
import type { Session, Tx } from "@/lib/db/types";
import { presentSummary } from "./find";
import { textColumns } from "./store";

const PAGE = 500;

/** Vectors need nothing: the database removes one when its memory is removed or its text changes. */
export async function forgetSession(
  tx: Tx,
  { id, externalId, seatId }: Pick<Session, "id" | "externalId" | "seatId">,
): Promise<void> {
  await tx.summary.deleteMany({ where: { OR: [{ transcriptId: id }, { seatId, sessionId: externalId }] } });
}

/**
 * For a purged string, which a rebuild does not take out of summaries. Rewriting the columns by other means
 * would leave its stems in `words`. Returns how many summaries changed.
 */
export async function rewriteSummaries(tx: Tx, rewrite: (text: string) => string): Promise<number> {
  let changed = 0;
  for (let after = 0; ; ) {
    const rows = await tx.summary.findMany({
      where: { seq: { gt: after } },
      orderBy: { seq: "asc" },
      take: PAGE,
    });
    for (const row of rows) {
      const { title, lane, files, outcome } = presentSummary(row);
      const text = {
        title: rewrite(title),
        lane: lane && rewrite(lane),
        files: files.map((file) => rewrite(file)),
        outcome: rewrite(outcome),
      };
      after = row.seq;
      if (isDeepStrictEqual(text, { title, lane, files, outcome })) continue;
      await tx.summary.updateMany({ where: { seq: row.seq }, data: textColumns(text) });
      changed++;
    }
    if (rows.length < PAGE) return changed;
  }
}
