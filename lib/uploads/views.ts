import { z } from "zod";
import { LIMITS } from "@/lib/limits/limits";
import { backupKindSchema, tallySchema } from "@/lib/neo/views";

export const MAX_UPLOAD_BYTES = LIMITS.bodyBytes.upload;
export const MAX_UPLOAD_MB = MAX_UPLOAD_BYTES / 2 ** 20;
/** Follows the file's name. */
export const TOO_LARGE = `is over ${MAX_UPLOAD_MB} MB. Compress it with gzip, or run \`watchbill import\` on the server.`;

const uploadedSessionSchema = z.object({
  id: z.string(),
  title: z.string().nullable(),
  seat: z.string(),
  added: z.number(),
  refused: z
    .boolean()
    .describe("The session came from an agent's machine, so the upload was not added to it."),
});
export type UploadedSession = z.infer<typeof uploadedSessionSchema>;

export const uploadViewSchema = z.object({
  sessions: z.array(uploadedSessionSchema),
  backup: z.object({ kind: backupKindSchema, added: tallySchema }).nullable(),
  skipped: z.string().nullable().describe("Why nothing could be read. It follows the file's name."),
  problems: z.string().nullable().describe('Lines that could not be used, such as "2 torn".'),
});
export type UploadView = z.infer<typeof uploadViewSchema>;
