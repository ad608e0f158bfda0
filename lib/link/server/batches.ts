import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { isStoreDown } from "@/lib/core/store-refusal";
import { batchSchema, receiptSchema } from "@/lib/ingest/batch";
import { ingestBatch } from "@/lib/ingest/ingest";
import { MAX_BUNDLED } from "../remote/bundle";

/** A database that takes no writes fails the whole bundle, or each batch would be sent again only to hear that. */
function failAlone(error: unknown): null {
  if (isStoreDown(error)) throw error;
  return null;
}

/** Not a link operation like the others, since ingest tells the sender's host from the server's by itself. */
export const ingestBundle = defineOperation({
  name: "collector.batches",
  summary: "Archive batches of several files side by side, each as by POST /batches.",
  allow: ["machine"],
  input: z.strictObject({ batches: z.array(batchSchema).max(MAX_BUNDLED) }),
  output: z.object({
    receipts: z.array(
      receiptSchema.nullable().describe("Null for one that failed. Sent alone, it is told why."),
    ),
  }),
  run: async (ctx, { batches }) => ({
    receipts: await Promise.all(batches.map((batch) => ingestBatch(ctx, batch).catch(failAlone))),
  }),
});
