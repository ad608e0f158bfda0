import { z } from "zod";
import { webhookFault } from "@/lib/alerts/deliveries";
import { defineOperation } from "@/lib/core/operation";
import { presentNeed } from "./present";
import { NEED_KINDS, type NeedView, needListSchema } from "./views";

function byUrgency(a: NeedView, b: NeedView): number {
  return (
    NEED_KINDS.indexOf(a.kind) - NEED_KINDS.indexOf(b.kind) ||
    a.name.localeCompare(b.name) ||
    a.id.localeCompare(b.id)
  );
}

export const listNeeds = defineOperation({
  name: "needs.list",
  summary: "All that needs a person now, most urgent first, snoozed needs too. It holds no agent's text.",
  allow: ["viewer"],
  input: z.strictObject({}),
  output: needListSchema,
  async run(ctx) {
    const db = ctx.store.read;
    const [open, fault] = await Promise.all([
      db.incident.findMany({ where: { clearedAt: null } }),
      webhookFault(db),
    ]);
    return {
      needs: open.map((incident) => presentNeed(incident, ctx.now())).sort(byUrgency),
      webhookFault: fault,
    };
  },
});
