import type { DirectionFile } from "@/lib/github/model";

/** A working folder's state, as the collector on its machine saw it. */
export interface CheckoutReport {
  /** False for a folder that is gone. */
  exists: boolean;
  /** Null outside a git repository. */
  git: {
    remoteUrl: string | null;
    /** Null on a detached head. */
    branch: string | null;
    defaultBranch: string | null;
    /** At most the first hundred, relative to the checkout. */
    uncommitted: string[];
    recentCommits: { sha: string; subject: string; at: string }[];
  } | null;
  /** VISION.md, ROADMAP.md, AGENTS.md and CLAUDE.md at its root, redacted and clipped. */
  direction: DirectionFile[];
  /** The newest handover file, such as .agents/handover.md, where there is one. */
  handover?: DirectionFile;
}
