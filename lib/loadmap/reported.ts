import { z } from "zod";
import { MAX_REQUIRED } from "@/lib/reading/names";
import { requiredFileSchema } from "@/lib/reading/required-file";
import { loadMapSchema } from "./model";

/** A map as a machine hands it to the server. */
export const reportedMapSchema = loadMapSchema.extend({
  required: z.array(requiredFileSchema.omit({ text: true })).max(10 * MAX_REQUIRED),
});
export type ReportedMap = z.infer<typeof reportedMapSchema>;
