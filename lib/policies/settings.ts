import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { defineOperation } from "@/lib/core/operation";
import type { Reader } from "@/lib/db/types";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { POLICY_LEVELS, type Policies, policiesSchema } from "./views";

async function policiesOf(db: Reader, seatId: string): Promise<Policies> {
  const rows = await db.policy.findMany({ where: { seatId } });
  const kinds = POLICY_LEVELS.map((level) => [level, rows.find((row) => row.level === level)?.kind ?? null]);
  return policiesSchema.parse(Object.fromEntries(kinds));
}

export const getPolicies = defineOperation({
  name: "policies.get",
  summary: "The action that runs when one of a seat's sessions reaches each level.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ name: seatKeySchema }),
  output: policiesSchema,
  async run({ store }, { name }) {
    return policiesOf(store.read, (await getSeatRow(store.read, name)).id);
  },
});

export const setPolicies = defineOperation({
  name: "policies.set",
  summary: "Choose the action for a level. Null turns it off, and a level left out stays as it is.",
  allow: ["admin"],
  input: z.strictObject({ name: seatKeySchema, ...policiesSchema.partial().shape }),
  output: policiesSchema,
  run(ctx, { name, ...wanted }) {
    return ctx.store.write(async (tx) => {
      const seat = await getSeatRow(tx, name);
      const before = await policiesOf(tx, seat.id);
      for (const level of POLICY_LEVELS) {
        const kind = wanted[level];
        if (kind === undefined || kind === before[level]) continue;
        await tx.policy.deleteMany({ where: { seatId: seat.id, level } });
        if (kind) await tx.policy.create({ data: { seatId: seat.id, level, kind, setAt: ctx.now() } });
        await recordAudit(tx, ctx, "policies.set", seat.name, `${level}: ${kind ?? "off"}`);
        await recordChange(tx, ctx, "settings", seat.id);
      }
      return policiesOf(tx, seat.id);
    });
  },
});
