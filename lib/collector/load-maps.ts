import { isAbsolute, join } from "node:path";
import { recordChange } from "@/lib/changes/record";
import { isExcluded } from "@/lib/client/excluded";
import { readLocalSettings } from "@/lib/client/local-settings";
import type { Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { findHarness } from "@/lib/harnesses/registry";
import type { Disk } from "@/lib/loadmap/disk";
import { isWithin } from "@/lib/loadmap/paths";
import { REAL_DISK, remembering } from "@/lib/loadmap/real-disk";
import { type ReportKey, reportKey, saveReport } from "@/lib/loadmap/reports";
import { siteOf } from "@/lib/loadmap/site";
import type { Site } from "@/lib/loadmap/survey";
import { takeReport } from "@/lib/loadmap/take-report";
import { requiredOf } from "@/lib/reading/names";
import { trailOf } from "@/lib/reading/witness";
import { liveSince } from "@/lib/seats/presence";
import { watchedPaths } from "./folders";

/** How often the files that a map was drawn from are looked at, while an agent works there and while none does. */
const LOOK_MS = { busy: 4000, quiet: 30_000 };
/** Only a search finds a new nested file. */
const SEARCH_MS = 10 * 60_000;
const RECENT_MS = 30 * 86_400_000;
/** Drawing blocks the thread that follows transcripts, so a round ends once it has taken this long. */
const ROUND_MS = 100;

interface Wanted {
  key: ReportKey;
  seatIds: Set<string>;
  required: Set<string>;
  /** The most recently active one there. */
  sessionId: string | null;
  activeAt: number;
}

interface Drawn {
  hasChanged(): boolean;
  /** The start and the required files that it was drawn for. */
  question: string;
  drawnAt: number;
  lookedAt: number;
  activeAt: number;
  /** The last activity before its search for nested files. */
  searchedUpTo: number;
}

async function wantedMaps(runtime: Runtime): Promise<Map<string, Wanted>> {
  const { host, store } = runtime;
  const now = runtime.now();
  const select = { id: true, checkoutDir: true, cwd: true, lastActivityAt: true };
  const recently = { lastActivityAt: { gt: new Date(now.getTime() - RECENT_MS) } };
  const live = { role: "main", activity: { not: "ended" }, lastActivityAt: { gt: liveSince(now) } };
  const seats = await store.read.seat.findMany({
    where: { host, archivedAt: null, OR: [{ named: true }, { latestSession: recently }] },
    include: { latestSession: { select }, sessions: { where: live, select } },
  });
  const wanted = new Map<string, Wanted>();
  for (const seat of seats) {
    for (const session of [seat.latestSession, ...seat.sessions]) {
      const key = reportKey(seat, session);
      if (!key || !isAbsolute(key.dir)) continue;
      const id = `${key.harness} ${key.dir}`;
      const place = wanted.get(id) ?? {
        key,
        seatIds: new Set(),
        required: new Set(),
        sessionId: null,
        activeAt: 0,
      };
      place.seatIds.add(seat.id);
      for (const name of requiredOf(seat)) place.required.add(name);
      const activeAt = session?.lastActivityAt.getTime() ?? 0;
      wanted.set(
        id,
        session && activeAt > place.activeAt ? { ...place, sessionId: session.id, activeAt } : place,
      );
    }
  }
  return wanted;
}

type Start = Pick<Site, "dir" | "home">;

/** Where a session began, and the harness's home that its transcript is in. Null until that has arrived. */
async function startOf(
  runtime: Runtime,
  { harness, host, dir }: ReportKey,
  sessionId: string,
): Promise<Start | null> {
  const db = runtime.store.read;
  const trail = await trailOf(db, sessionId);
  if (!trail) return null;
  const source = await db.source.findFirst({ where: { sessionId, host }, select: { path: true } });
  const folders = findHarness(harness)?.transcriptFolders ?? [];
  const home = (await watchedPaths(runtime)).find((root) =>
    folders.some((folder) => isWithin(source?.path ?? "", join(root, folder))),
  );
  return { dir: trail.dir && isWithin(trail.dir, dir) ? trail.dir : dir, home };
}

/** Each call reports the maps that may have changed, of this machine's recent and named seats. */
export function createMapReporter(runtime: Runtime): () => Promise<void> {
  const drawn = new Map<string, Drawn>();
  const starts = new Map<string, Start & { sessionId: string }>();

  async function startFor(id: string, { key, sessionId }: Wanted): Promise<Start> {
    if (sessionId && starts.get(id)?.sessionId !== sessionId) {
      const start = await startOf(runtime, key, sessionId);
      if (start) starts.set(id, { ...start, sessionId });
    }
    return starts.get(id) ?? { dir: key.dir };
  }

  function isDue(last: Drawn | undefined, question: string, activeAt: number, at: number): boolean {
    if (last?.question !== question) return true;
    if (activeAt !== last.searchedUpTo && at - last.drawnAt > SEARCH_MS) return true;
    if (at - last.lookedAt < (activeAt === last.activeAt ? LOOK_MS.quiet : LOOK_MS.busy)) return false;
    Object.assign(last, { lookedAt: at, activeAt });
    return last.hasChanged();
  }

  async function report(wanted: Wanted, { dir, home }: Start, disk: Disk): Promise<void> {
    const { key, seatIds, required } = wanted;
    const site = { ...siteOf(disk, dir, runtime.env), home };
    const settings = readLocalSettings(runtime.env);
    if ([key.dir, site.dir].some((folder) => isExcluded(runtime.env, settings, folder))) return;
    const map = takeReport(disk, site, key.harness, [...required]);
    if (!map) return;
    await runtime.store.write(async (tx) => {
      if (await saveReport(tx, runtime, key, map))
        for (const id of seatIds) await recordChange(tx, runtime, "seat", id);
    });
  }

  return async () => {
    const all = await wantedMaps(runtime);
    for (const known of [drawn, starts]) for (const id of known.keys()) if (!all.has(id)) known.delete(id);
    const until = performance.now() + ROUND_MS;
    // The one that has waited longest goes first, so that a busy checkout cannot keep the others waiting.
    const waited = ([id]: [string, Wanted]): number => drawn.get(id)?.lookedAt ?? 0;
    for (const [id, wanted] of [...all].sort(
      (a, b) => waited(a) - waited(b) || b[1].activeAt - a[1].activeAt,
    )) {
      const { activeAt, required } = wanted;
      const start = await startFor(id, wanted);
      const at = runtime.now().getTime();
      const question = [start.dir, start.home, ...required].join("\n");
      if (!isDue(drawn.get(id), question, activeAt, at)) continue;
      const disk = remembering(REAL_DISK);
      const { hasChanged } = disk;
      drawn.set(id, {
        hasChanged,
        question,
        drawnAt: at,
        lookedAt: at,
        activeAt,
        searchedUpTo: activeAt,
      });
      await report(wanted, start, disk).catch((error: unknown) =>
        log.warn({ err: error, ...wanted.key }, "cannot report a load map"),
      );
      if (performance.now() > until) return;
    }
  };
}
