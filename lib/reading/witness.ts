import type { Reader, Seat, Session } from "@/lib/db/types";
import { LOADERS } from "@/lib/harnesses/loading-registry";
import type { FoldState } from "@/lib/ingest/fold/state";
import { findReport, reportKey, type StoredReport } from "@/lib/loadmap/reports";
import { locate, requiredOf } from "./names";
import type { Witness } from "./proof";
import type { RequiredFile } from "./required-file";
import type { Trail } from "./trail";

export async function trailOf(db: Reader, sessionId: string): Promise<Trail | null> {
  const archive = await db.archive.findUnique({ where: { sessionId }, select: { fold: true } });
  return archive ? ((JSON.parse(archive.fold) as FoldState).reading ?? null) : null;
}

export interface Testimony extends Witness {
  report: StoredReport | null;
  required: RequiredFile[];
}

/** What a session should have read, and what its transcript shows of its current context. */
export async function testimonyOf(db: Reader, seat: Seat, session: Session | null): Promise<Testimony> {
  const key = reportKey(seat, session);
  const report = key && (await findReport(db, key));
  const trail = session && (await trailOf(db, session.id));
  const map = report?.map ?? null;
  const places = map ?? (key && { root: key.dir, memoryDir: null });
  const required = requiredOf(seat).map(
    (name) =>
      map?.required.find((file) => file.name === name) ?? {
        name,
        path: (places && locate(name, places)?.path) ?? null,
        tokens: null,
        problem: null,
      },
  );
  const hidesHookText = LOADERS.get(seat.harness)?.hidesHookText ?? false;
  return { report, map, trail, shown: trail?.now ?? null, required, hidesHookText };
}
