import { fromJson } from "@/lib/db/json";
import type { Reader, Session, Summary } from "@/lib/db/types";
import { type SummaryView, summarySourceSchema } from "./views";

export function presentSummary({ title, lane, files, outcome, source, model, at }: Summary): SummaryView {
  return {
    title,
    lane,
    files: fromJson<string[]>(files),
    outcome,
    source: summarySourceSchema.parse(source),
    model,
    at: at.toISOString(),
  };
}

/** Null until the session has finished once. The caller has checked that its text may be read. */
export async function summaryOf(db: Reader, session: Pick<Session, "id">): Promise<SummaryView | null> {
  const row = await db.summary.findUnique({ where: { transcriptId: session.id } });
  return row && presentSummary(row);
}
