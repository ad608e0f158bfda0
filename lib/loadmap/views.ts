import { z } from "zod";
import { proofSchema } from "@/lib/reading/proof";
import { requiredFileSchema } from "@/lib/reading/required-file";
import { loadMapSchema, mappedFileSchema } from "./model";

const seatFileSchema = mappedFileSchema
  .omit({ marks: true, byline: true })
  .extend({ proof: proofSchema.nullable() });
export type SeatFile = z.infer<typeof seatFileSchema>;

const restoredSchema = z.object({
  rule: z.string(),
  recentFiles: z.array(z.string()),
  skills: z.array(
    z.object({
      label: z.string(),
      tokens: z.number().nullable(),
      returns: z.enum(["whole", "cut", "dropped", "unknown"]),
    }),
  ),
});
export type Restored = z.infer<typeof restoredSchema>;

export const seatLoadMapSchema = z.object({
  supported: z.boolean().describe("Its harness's loading rules are known."),
  map: loadMapSchema.extend({ files: z.array(seatFileSchema), reportedAt: z.string() }).nullable(),
  required: z.array(requiredFileSchema.omit({ text: true }).extend({ proof: proofSchema })),
  session: z
    .object({
      id: z.string(),
      title: z.string().nullable(),
      since: z.string().nullable().describe("When its context began: at its start or its last compaction."),
      listsFiles: z.boolean().describe("Its transcript lists what the harness has loaded."),
    })
    .nullable()
    .describe("The session whose transcript gives the proofs."),
  restored: restoredSchema
    .nullable()
    .describe("What the harness would bring back of that session's own work."),
});
export type SeatLoadMap = z.infer<typeof seatLoadMapSchema>;
