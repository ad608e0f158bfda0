import type { Context } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { readLive } from "@/lib/github/live";
import { PATIENT_MS } from "@/lib/github/prompt-read";
import { gatherAhead } from "./gather/gather";
import { findSubject, type Target } from "./gather/subject";

/** Reads into GitHub's cache what the brief after a compaction will ask for. It never throws. */
export async function fetchAhead(ctx: Context, target: Target): Promise<void> {
  try {
    const subject = await findSubject(ctx.store.read, target, "compaction", ctx.now());
    await gatherAhead(ctx, subject, (runtime, query) => readLive(runtime, query, { timeoutMs: PATIENT_MS }));
  } catch (error) {
    log.warn({ err: error }, "Could not read GitHub ahead of a compaction");
  }
}
