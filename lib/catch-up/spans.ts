import type { Reader } from "@/lib/db/types";
import { type Level, levelSchema } from "@/lib/health/model";
import { type Scope, sumSlots } from "@/lib/trends/scope";
import { SLOT_MS, slotOf } from "@/lib/trends/slots";
import type { SeatRow } from "./views";

const MAX_STEPS = 100;
const LEVELS: readonly Level[] = levelSchema.options;

/** When each seat worked, by its id. A sub-agent's work counts as work, but its level is not its seat's. */
export async function spansIn(db: Reader, scope: Scope): Promise<Map<string, SeatRow["spans"]>> {
  const [since, until] = [scope.since.getTime(), scope.until.getTime()];
  const width = Math.max(1, Math.ceil((slotOf(until) - slotOf(since)) / MAX_STEPS));
  const rank = `CASE u."level" ${LEVELS.map((level, index) => `WHEN '${level}' THEN ${index}`).join(" ")} END`;
  const steps = await sumSlots<{ seatId: string; first: number; rank: number | null }>(
    db,
    scope,
    `MIN(u."slot") AS "first", MAX(CASE WHEN s."role" = 'main' THEN ${rank} END) AS "rank"`,
    `s."seatId", u."slot" / ${width}`,
  );
  const within = (slot: number): string =>
    new Date(Math.min(Math.max(slot * SLOT_MS, since), until)).toISOString();
  const bySeat = new Map<string, SeatRow["spans"]>();
  for (const { seatId, first, rank } of steps.sort((a, b) => a.first - b.first)) {
    const spans = bySeat.get(seatId) ?? [];
    const last = spans.at(-1);
    const level = rank === null ? last?.level : LEVELS[rank];
    if (!level) continue;
    const start = first - (first % width);
    const span = { from: within(start), to: within(start + width), level };
    if (last?.to === span.from && last.level === level) last.to = span.to;
    else spans.push(span);
    bySeat.set(seatId, spans);
  }
  return bySeat;
}
