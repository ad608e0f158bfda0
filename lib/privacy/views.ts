import { z } from "zod";

export const privacySchema = z.object({
  patterns: z.array(z.string()),
  /** The server's machine's. `sessions` counts what is still archived from there. */
  excluded: z.array(z.object({ id: z.string(), folder: z.string(), sessions: z.number() })),
  /** Null keeps everything. */
  retentionDays: z.number().nullable(),
  purged: z.object({ sessions: z.number(), strings: z.number() }),
});
export type PrivacyView = z.infer<typeof privacySchema>;

export const purgeReportSchema = z.object({
  /** How many of each thing are removed or rewritten. Kinds with none are left out. */
  affected: z.array(z.object({ what: z.string(), count: z.number() })),
  /** What is related, and stays as it is. */
  kept: z.array(z.object({ what: z.string(), count: z.number() })),
  /** The first twenty. */
  sessions: z.array(
    z.object({ id: z.string(), seat: z.string(), title: z.string().nullable(), live: z.boolean() }),
  ),
});
export type PurgeReport = z.infer<typeof purgeReportSchema>;

export type PurgeTarget = { session: string } | { text: string } | { excluded: string };
