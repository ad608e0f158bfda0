import { z } from "zod";

export const sourcesViewSchema = z.object({
  /** The server's own machine. */
  host: z.string(),
  /** Harness homes found on each machine, and folders named by `--watch`. */
  folders: z.array(
    z.object({
      /** What `POST /sources` and `DELETE /sources/{id}` take. */
      id: z.string(),
      host: z.string(),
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
  skipped: z.array(z.object({ host: z.string(), path: z.string(), reason: z.string() })),
  skippedTotal: z.number(),
});
export type SourcesView = z.infer<typeof sourcesViewSchema>;
