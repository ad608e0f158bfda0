import type { Runtime } from "@/lib/core/context";

const KEEP_MS = 60 * 60 * 1000;

/** A page that reconnects fetches everything again, so old entries serve nobody. */
export async function pruneChanges(runtime: Runtime): Promise<void> {
  const before = new Date(runtime.now().getTime() - KEEP_MS);
  await runtime.store.write((tx) => tx.change.deleteMany({ where: { at: { lt: before } } }));
}
