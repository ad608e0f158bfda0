import { z } from "zod";

export const sourcesViewSchema = z.object({
  /** Harness homes found on the server's machine, and folders named by `--watch`. */
  folders: z.array(
    z.object({
      /** What `POST /sources` and `DELETE /sources/{id}` take. */
      id: z.string(),
      label: z.string(),
      path: z.string(),
      watched: z.boolean(),
      /** Transcripts archived from it. Nothing is read, or counted, before it is watched. */
      transcripts: z.number(),
      error: z.string().nullable(),
    }),
  ),
  /** Files that the collector has found and not read to their end yet. */
  backlog: z.number(),
  /** Files that were found but not understood, the latest first. */
  skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
  skippedTotal: z.number(),
});
export type SourcesView = z.infer<typeof sourcesViewSchema>;
