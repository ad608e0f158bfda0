import { isAbsolute } from "node:path";
import { isExcluded } from "@/lib/client/excluded";
import { readLocalSettings } from "@/lib/client/local-settings";
import { log } from "@/lib/core/log";
import { UNTIL_CUED_MS } from "@/lib/link/duty";
import type { Machine } from "@/lib/link/link";
import { Offline } from "@/lib/link/remote/faults";
import type { WantedMap } from "@/lib/link/server/load-maps";
import type { Disk } from "@/lib/loadmap/disk";
import { isWithin } from "@/lib/loadmap/paths";
import { REAL_DISK, remembering } from "@/lib/loadmap/real-disk";
import { siteOf } from "@/lib/loadmap/site";
import type { Site } from "@/lib/loadmap/survey";
import { takeReport } from "@/lib/loadmap/take-report";

/** How often the files that a map was drawn from are looked at, while an agent works there and while none does. */
const LOOK_MS = { busy: 4000, quiet: 30_000 };
/** Among many maps the quiet ones wait longer, so that an idle machine does no more for having more. */
const QUIET_MS_A_MAP = 2000;
/** Only a search finds a new nested file. */
const SEARCH_MS = 10 * 60_000;
/** Drawing blocks the thread that follows transcripts, so a round ends once it has taken this long. */
const ROUND_MS = 100;
const BETWEEN_ROUNDS_MS = 2000;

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

type Start = Pick<Site, "dir" | "home">;

/** Each call reports the maps that may have changed, of this machine's recent and named seats, and returns how long it may rest. */
export function createMapReporter(machine: Machine): () => Promise<number> {
  const { env, link } = machine;
  const drawn = new Map<string, Drawn>();
  const starts = new Map<string, Start & { sessionId: string }>();
  /** Of sessions whose transcript had not arrived when they were asked about. */
  const asked = new Map<string, { at: number; sessionId: string }>();

  const quietMs = (): number => Math.max(LOOK_MS.quiet, drawn.size * QUIET_MS_A_MAP);
  const lookMs = (last: Drawn, activeAt: number): number =>
    activeAt === last.activeAt ? quietMs() : LOOK_MS.busy;

  async function startFor(id: string, { dir, sessionId, activeAt }: WantedMap, at: number): Promise<Start> {
    const [last, before] = [drawn.get(id), asked.get(id)];
    const tooSoon =
      last && before?.sessionId === sessionId && Math.abs(at - before.at) < lookMs(last, activeAt);
    if (sessionId && starts.get(id)?.sessionId !== sessionId && !tooSoon) {
      const { origin } = await link.call("origin", { sessionId });
      asked.set(id, { at, sessionId });
      const began = origin?.dir && isWithin(origin.dir, dir) ? origin.dir : dir;
      if (origin) starts.set(id, { dir: began, home: origin.home, sessionId });
    }
    return starts.get(id) ?? { dir };
  }

  function isDue(last: Drawn | undefined, question: string, activeAt: number, at: number): boolean {
    if (last?.question !== question) return true;
    if (activeAt !== last.searchedUpTo && at - last.drawnAt > SEARCH_MS) return true;
    if (Math.abs(at - last.lookedAt) < lookMs(last, activeAt)) return false;
    Object.assign(last, { lookedAt: at, activeAt });
    return last.hasChanged();
  }

  async function report(
    { harness, dir, seatIds, required }: WantedMap,
    start: Start,
    disk: Disk,
  ): Promise<void> {
    const site = { ...siteOf(disk, start.dir, env), home: start.home };
    const settings = readLocalSettings(env);
    if ([dir, site.dir].some((folder) => isExcluded(env, settings, folder))) return;
    const map = takeReport(disk, site, harness, required);
    if (map) await link.call("map", { harness, dir, seatIds, map });
  }

  return async () => {
    const wantedMaps = (await link.call("maps", {})).wanted.filter(({ dir }) => isAbsolute(dir));
    const all = new Map(wantedMaps.map((wanted) => [`${wanted.harness} ${wanted.dir}`, wanted]));
    for (const known of [drawn, starts, asked])
      for (const id of known.keys()) if (!all.has(id)) known.delete(id);
    const until = performance.now() + ROUND_MS;
    let restMs = all.size > 0 ? LOOK_MS.quiet : UNTIL_CUED_MS;
    // The one that has waited longest goes first, so that a busy checkout cannot keep the others waiting.
    const waited = ([id]: [string, WantedMap]): number => drawn.get(id)?.lookedAt ?? 0;
    for (const [id, wanted] of [...all].sort(
      (a, b) => waited(a) - waited(b) || b[1].activeAt - a[1].activeAt,
    )) {
      const { harness, dir, activeAt, required } = wanted;
      const at = machine.now().getTime();
      const start = await startFor(id, wanted, at);
      const question = [start.dir, start.home, ...required].join("\n");
      if (!isDue(drawn.get(id), question, activeAt, at)) {
        if (drawn.get(id)?.activeAt !== activeAt) restMs = LOOK_MS.busy;
        continue;
      }
      const disk = remembering(REAL_DISK);
      const { hasChanged } = disk;
      await report(wanted, start, disk).catch((error: unknown) => {
        if (error instanceof Offline) throw error;
        log.warn({ err: error, harness, dir }, "cannot report a load map");
      });
      drawn.set(id, { hasChanged, question, drawnAt: at, lookedAt: at, activeAt, searchedUpTo: activeAt });
      if (performance.now() > until) return BETWEEN_ROUNDS_MS;
    }
    return restMs;
  };
}
