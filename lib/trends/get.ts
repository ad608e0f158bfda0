import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { fromJson } from "@/lib/db/json";
import type { Reader } from "@/lib/db/types";
import type { Level } from "@/lib/health/model";
import { CHECK_KEYS, type CheckView } from "@/lib/recovery/views";
import { compactionsIn } from "./compactions";
import { addDays, type Calendar, calendarOf, dayIndexOf, dayNamer, daysFrom } from "./days";
import { during, type Scope, scopeFields, scopeOf, seatsIn, sumSlots } from "./scope";
import { SLOT_MS, slotOf, sums, TOKEN_SUMS } from "./slots";
import { type Figures, type Tokens, type Trends, trendsSchema } from "./views";

const MAX_DAYS = 366;
const DEFAULT_DAYS = 7;

type Used = Tokens & { role: string; level: Level; ms: number };

function isTimeZone(name: string): boolean {
  try {
    return Boolean(dayNamer(name));
  } catch {
    return false;
  }
}

const daySchema = z.iso
  .date()
  .refine((day) => day >= "2000" && day < "3000", "expected a day from the year 2000 to 2999");

function noFigures(): Figures {
  return {
    compactions: { recovered: 0, degraded: 0, unbriefed: 0 },
    levelMs: { green: 0, yellow: 0, orange: 0, red: 0 },
    tokens: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 },
  };
}

function addUse({ tokens, levelMs }: Figures, used: Used): void {
  for (const kind of Object.keys(tokens) as (keyof Tokens)[]) tokens[kind] += used[kind];
  if (used.role === "main") levelMs[used.level] += used.ms;
}

const sumOf = ({ tokens }: { tokens: Tokens | null }): number =>
  Object.values(tokens ?? {}).reduce((sum, count) => sum + count, 0);

async function recoveriesIn(db: Reader, scope: Scope): Promise<Trends["recoveries"]> {
  const where = { at: during(scope), seat: seatsIn(scope), state: { not: "self-reported" } };
  const degraded = await db.recovery.findMany({
    where: { ...where, confidence: "degraded" },
    select: { checks: true },
  });
  const ran = degraded.flatMap(({ checks }) => fromJson<CheckView[]>(checks));
  const count = (key: string, status: string): number =>
    ran.filter((check) => check.key === key && check.status === status).length;
  const checks = CHECK_KEYS.map((key) => ({
    key,
    failed: count(key, "failed"),
    skipped: count(key, "skipped"),
  }));
  checks.sort((a, b) => b.failed + b.skipped - a.failed - a.skipped);
  return { total: await db.recovery.count({ where }), degraded: degraded.length, checks };
}

async function figuresIn(
  db: Reader,
  scope: Scope,
  calendar: Calendar,
): Promise<Pick<Trends, "total" | "days" | "seats">> {
  const total = noFigures();
  const days = calendar.days.map((day) => ({ day, ...noFigures() }));
  const bySeat = new Map<string, Figures>();
  const ofDay = (slot: number): Figures => days[dayIndexOf(calendar, slot)] ?? noFigures();
  const ofSeat = (id: string): Figures => {
    const figures = bySeat.get(id) ?? noFigures();
    bySeat.set(id, figures);
    return figures;
  };
  const summed = <Row>(by: string): Promise<(Used & Row)[]> =>
    sumSlots(db, scope, `${sums("ms")}, ${TOKEN_SUMS}`, `${by}, s."role", u."level"`);

  for (const used of await summed<{ slot: number }>(`u."slot"`))
    for (const figures of [total, ofDay(used.slot)]) addUse(figures, used);
  for (const used of await summed<{ seatId: string }>(`s."seatId"`)) addUse(ofSeat(used.seatId), used);
  for (const { at, seatId, outcome } of await compactionsIn(db, scope))
    for (const figures of [total, ofDay(slotOf(at)), ofSeat(seatId)]) figures.compactions[outcome]++;

  const named = await db.seat.findMany({ select: { id: true, name: true }, orderBy: { name: "asc" } });
  const seats = named.flatMap(({ id, name }) => {
    const figures = bySeat.get(id);
    return figures ? { name, ...figures, tokens: sumOf(figures) > 0 ? figures.tokens : null } : [];
  });
  return { total, days, seats: seats.sort((a, b) => sumOf(b) - sumOf(a)) };
}

async function modelsIn(db: Reader, scope: Scope): Promise<Trends["models"]> {
  const rows = await sumSlots<Tokens & { model: string }>(db, scope, TOKEN_SUMS, `u."model"`);
  return rows
    .map(({ model, ...tokens }) => ({ model: model || null, tokens }))
    .sort((a, b) => sumOf(b) - sumOf(a));
}

export const getTrends = defineOperation({
  name: "trends.get",
  summary: "Compactions and their recoveries, working time at each level, and tokens by day, seat and model.",
  allow: ["viewer"],
  input: z.strictObject({
    from: daySchema.optional().describe("The first day. By default the period has seven."),
    to: daySchema.optional().describe("The last day. By default today."),
    timeZone: z
      .string()
      .max(100)
      .refine(isTimeZone, "expected a time zone such as Europe/Berlin")
      .default("UTC"),
    ...scopeFields,
  }),
  output: trendsSchema,
  async run(ctx, { timeZone, ...input }) {
    const db = ctx.store.read;
    const to = input.to ?? dayNamer(timeZone)(ctx.now().getTime());
    const from = input.from ?? addDays(to, 1 - DEFAULT_DAYS);
    if (from > to) throw new WatchbillError("invalid_input", `from: ${from} is after the last day, ${to}.`);
    if (daysFrom(from, to) > MAX_DAYS)
      throw new WatchbillError(
        "invalid_input",
        `from: a period has at most ${MAX_DAYS} days. Choose a later start.`,
      );
    const calendar = calendarOf(from, to, timeZone);
    const startOf = (index: number): Date => new Date((calendar.starts.at(index) ?? 0) * SLOT_MS);
    const scope = await scopeOf(db, startOf(0), startOf(-1), input);
    return {
      timeZone,
      ...(await figuresIn(db, scope, calendar)),
      models: await modelsIn(db, scope),
      recoveries: await recoveriesIn(db, scope),
    };
  },
});
