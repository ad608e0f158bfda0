import { z } from "zod";
import { requireTextOf } from "@/lib/auth/permissions";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { clip, storable } from "@/lib/core/text";
import { presentMemory } from "./present";
import { memoryViewSchema } from "./views";
import { recallProjectId } from "./visibility";

export const getMemory = defineOperation({
  name: "memory.get",
  summary: "One memory, as a search names it.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({ id: z.string().min(1).max(200) }),
  output: memoryViewSchema,
  async run(ctx, { id }) {
    const { caller } = ctx;
    const memory = await ctx.store.read.memory.findFirst({
      where: { id: storable(id) },
      include: { seat: true },
    });
    if (!memory) throw new WatchbillError("not_found", `There is no memory "${clip(id, 80)}".`);
    if (memory.projectId !== (await recallProjectId(ctx))) requireTextOf(caller, memory.seat);
    return presentMemory(caller, memory);
  },
});
