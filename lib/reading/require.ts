import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { defineOperation } from "@/lib/core/operation";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { MAX_REQUIRED, requiredNameSchema } from "./names";

/** So that naming them all leaves a hook's budget to the brief. */
const MAX_NAME_BYTES = 1500;

export const requireFiles = defineOperation({
  name: "seats.requireFiles",
  summary: "Replace the files that a seat's agents must have read at start and after each compaction.",
  allow: ["admin"],
  input: z.strictObject({
    name: seatKeySchema,
    files: z
      .array(requiredNameSchema)
      .max(MAX_REQUIRED, `A seat can require at most ${MAX_REQUIRED} files.`)
      .refine(
        (files) => Buffer.byteLength(files.join("")) <= MAX_NAME_BYTES,
        "The paths may take 1,500 bytes in all.",
      )
      .describe("Paths from the checkout's root, or `memory:NAME.md` for the harness's memory folder."),
  }),
  output: z.object({ files: z.array(z.string()) }),
  run: (ctx, input) =>
    ctx.store.write(async (tx) => {
      const { id, name } = await getSeatRow(tx, input.name);
      const files = [...new Set(input.files)];
      await tx.seat.update({ where: { id }, data: { requiredFiles: files } });
      await recordAudit(tx, ctx, "seats.requireFiles", name, files.join(", ") || "none");
      await recordChange(tx, ctx, "seat", id);
      return { files };
    }),
});
