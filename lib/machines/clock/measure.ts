import { recordChange } from "@/lib/changes/record";
import { CLOCK_HEADER } from "@/lib/client/clock-header";
import type { Context, Runtime } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import { sqlOf } from "@/lib/db/sql";
import type { Machine, Reader } from "@/lib/db/types";
import { offsetAt, type Spell, TOLERANCE_MS, withMeasurement } from "./spells";

/** The clock of the machine that a request came from. */
export interface Clock {
  /** How many milliseconds it is ahead now. */
  offset: number;
  /** It has never been found wrong, so nothing needs correcting. */
  right: boolean;
  /** How far it was ahead when it showed `at`, which is known to follow the server's time `after`. */
  offsetAt(at: number, after?: number): number;
}

/** Taken as a request arrives, before its body is read. */
export function measureClock(headers: Headers): number | undefined {
  const sent = headers.get(CLOCK_HEADER) ?? "";
  return /^-?\d{1,14}$/.test(sent) ? Number(sent) - Date.now() : undefined;
}

export function spellsOf(machine: Pick<Machine, "clock"> | null | undefined): readonly Spell[] {
  return fromJson<Spell[] | null>(machine?.clock ?? null) ?? [];
}

function clockFrom(spells: readonly Spell[], now: number, caughtUpAt: Date | null = null): Clock {
  return {
    offset: spells.at(-1)?.offset ?? 0,
    right: spells.length === 0,
    // What a collector sends was written since it last had nothing to send. What a hook sends has only just been.
    offsetAt: (at, after = 0) => offsetAt(spells, at, now, Math.max(after, caughtUpAt?.getTime() ?? now)),
  };
}

/** Asked at every batch and hook, so without Prisma. */
async function wasEverWrong(db: Reader, host: string): Promise<boolean> {
  return (
    (await sqlOf(db).all(`SELECT 1 FROM "Machine" WHERE "host" = ? AND "clock" IS NOT NULL`, [host])).length >
    0
  );
}

/** As it was last measured. */
export async function knownClock(db: Reader, runtime: Runtime, host: string): Promise<Clock> {
  const machine = host === runtime.host ? null : await db.machine.findUnique({ where: { host } });
  return clockFrom(spellsOf(machine), runtime.now().getTime(), machine?.caughtUpAt);
}

/** Remembers what this request shows of a machine's clock. A seat's token may be used anywhere, so it has no history. */
export async function clockOf(ctx: Context): Promise<Clock> {
  const { caller, clockOffset: measured } = ctx;
  const now = ctx.now().getTime();
  if (measured === undefined) return clockFrom([], now);
  if (caller.kind !== "machine") return clockFrom(withMeasurement([], measured, now, null), now);

  if (Math.abs(measured) < TOLERANCE_MS && !(await wasEverWrong(ctx.store.read, caller.host)))
    return clockFrom([], now);

  const where = { host: caller.host };
  const updated = (machine: Machine | null): readonly Spell[] =>
    withMeasurement(spellsOf(machine), measured, now, machine?.heardAt?.getTime() ?? null);
  const isNews = (machine: Machine | null): boolean =>
    updated(machine).at(-1)?.offset !== spellsOf(machine).at(-1)?.offset;

  let machine = await ctx.store.read.machine.findUnique({ where });
  if (isNews(machine)) {
    machine = await ctx.store.write(async (tx) => {
      const clock = toJson(updated(await tx.machine.findUnique({ where })));
      await recordChange(tx, ctx, "machines");
      return tx.machine.upsert({ where, create: { ...where, role: "hooks", clock }, update: { clock } });
    });
  }
  return clockFrom(spellsOf(machine), now, machine?.caughtUpAt);
}
