import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { clip, storable } from "@/lib/core/text";
import { partPath } from "./parts";

const MAX_REASON = 500;

/** Lists a file as skipped, or with a null reason takes it off the list. */
export function noteSkipped(runtime: Runtime, path: string, reason: string | null): Promise<void> {
  const where = { host: runtime.host, path };
  return runtime.store.write(async (tx) => {
    await tx.skippedFile.deleteMany({ where });
    if (reason !== null) {
      const data = { ...where, reason: storable(clip(reason, MAX_REASON)), at: runtime.now() };
      await tx.skippedFile.create({ data });
    }
    await recordChange(tx, runtime, "sources");
  });
}

/** The file is gone. Its cursor is kept in case it comes back, and its archive in any case. */
export function noteMissing(runtime: Runtime, path: string): Promise<void> {
  return runtime.store.write(async (tx) => {
    await tx.neoFile.deleteMany({ where: { host: runtime.host, path } });
    const ofFile = [{ path }, { path: { startsWith: partPath(path, "") } }];
    const where = { host: runtime.host, OR: ofFile, missingAt: null };
    const sources = await tx.source.findMany({ where, select: { session: { select: { seatId: true } } } });
    if (sources.length === 0) return;
    await tx.source.updateMany({ where, data: { missingAt: runtime.now() } });
    for (const seatId of new Set(sources.map(({ session }) => session.seatId)))
      await recordChange(tx, runtime, "seat", seatId);
    await recordChange(tx, runtime, "sources");
  });
}
