import { z } from "zod";

const text = z.string().max(5000);
const fileSchema = z.object({ path: text, text: z.string().max(50_000), changedAt: text.nullable() });

export const checkoutReportSchema = z.object({
  /** False for a folder that is gone. */
  exists: z.boolean(),
  /** Null outside a git repository. */
  git: z
    .object({
      remoteUrl: text.nullable(),
      /** Null on a detached head. */
      branch: text.nullable(),
      defaultBranch: text.nullable(),
      /** At most the first hundred, relative to the checkout. */
      uncommitted: z.array(text).max(100),
      recentCommits: z.array(z.object({ sha: text, subject: text, at: text })).max(100),
    })
    .nullable(),
  /** VISION.md, ROADMAP.md, AGENTS.md and CLAUDE.md at its root, redacted and clipped. */
  direction: z.array(fileSchema).max(20),
  /** The newest handover file, such as .agents/handover.md, where there is one. */
  handover: fileSchema.optional(),
});
/** A working folder's state, as the collector on its machine saw it. */
export type CheckoutReport = z.infer<typeof checkoutReportSchema>;
