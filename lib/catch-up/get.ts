import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { scopeFields, scopeOf } from "@/lib/trends/scope";
import {
  actionMarks,
  compactionMarks,
  levelMarks,
  MAX_MARKS,
  mailMarks,
  recoveryMarks,
  type Source,
} from "./marks";
import { mergeMarks } from "./merges";
import { spansIn } from "./spans";
import { summarise } from "./summarise";
import { type CatchUp, catchUpSchema, type Mark, type SeatRow } from "./views";
import { lastLookOf, MAX_DAYS, MAX_PERIOD_MS } from "./visit";
import { weightiest, weightOf } from "./weight";

const SOURCES: Record<Mark["kind"], Source> = {
  level: levelMarks,
  compaction: compactionMarks,
  recovery: recoveryMarks,
  mail: mailMarks,
  merge: mergeMarks,
  action: actionMarks,
};

const instant = z.iso
  .datetime({ offset: true })
  .refine((time) => time >= "2000" && time < "3000", "expected a time from the year 2000 to 2999");

async function periodOf(
  ctx: Context,
  input: { since?: string; until?: string },
): Promise<{ since: Date; until: Date; start: CatchUp["start"] }> {
  // The end is left out of a period, and what happened this very millisecond belongs in it.
  const now = new Date(ctx.now().getTime() + 1);
  if (!input.since) {
    if (input.until) throw new WatchbillError("invalid_input", "since: required together with until.");
    return { ...(await lastLookOf(ctx)), until: now };
  }
  const since = new Date(input.since);
  const until = input.until && new Date(input.until) < now ? new Date(input.until) : now;
  if (since >= until)
    throw new WatchbillError(
      "invalid_input",
      "since: the period must start before it ends, and not in the future.",
    );
  if (until.getTime() - since.getTime() > MAX_PERIOD_MS + 60 * 60_000)
    throw new WatchbillError(
      "invalid_input",
      `since: a period has at most ${MAX_DAYS} days. Trends shows longer ones.`,
    );
  return { since, until, start: "chosen" };
}

function weightOfRow({ marks }: SeatRow): number {
  const mark = weightiest(marks);
  return mark ? weightOf(mark) : -1;
}

export const getCatchUp = defineOperation({
  name: "catch-up.get",
  summary:
    "What happened on each seat since you last looked, or in a period: levels, compactions, recoveries, mail, merges and actions.",
  allow: ["viewer"],
  input: z.strictObject({ since: instant.optional(), until: instant.optional(), ...scopeFields }),
  output: catchUpSchema,
  async run(ctx, input) {
    const db = ctx.store.read;
    const { since, until, start } = await periodOf(ctx, input);
    const scope = await scopeOf(db, since, until, input);
    const known = await db.seat.findMany({ select: { id: true, name: true }, orderBy: { name: "asc" } });
    const names = new Map(known.map(({ id, name }) => [id, name]));
    const spans = await spansIn(db, scope);
    const rows = new Map<string, SeatRow>(
      known.map((seat) => [seat.id, { ...seat, spans: spans.get(seat.id) ?? [], marks: [] }]),
    );

    const truncated: string[] = [];
    for (const [kind, source] of Object.entries(SOURCES)) {
      const placed = await source(ctx, scope, names);
      if (placed.length > MAX_MARKS) truncated.push(kind);
      for (const { seatId, mark } of placed.slice(0, MAX_MARKS).reverse()) rows.get(seatId)?.marks.push(mark);
    }
    const seats = [...rows.values()]
      .filter((row) => row.marks.length + row.spans.length > 0)
      .sort((a, b) => weightOfRow(b) - weightOfRow(a));
    for (const { marks } of seats) marks.sort((a, b) => a.at.localeCompare(b.at));
    return {
      since: since.toISOString(),
      until: until.toISOString(),
      start,
      summary: summarise(seats, truncated),
      seats,
      truncated,
    };
  },
});
