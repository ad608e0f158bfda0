import { isDeepStrictEqual } from "node:util";
import { readLocalSettings } from "@/lib/client/local-settings";
import { type Bell, type Cue, type Duty, UNTIL_CUED_MS } from "@/lib/link/duty";
import type { Machine } from "@/lib/link/link";
import { refreshRules } from "@/lib/privacy/rules/in-force";
import { whyPaused } from "./exclusion";
import { createFollower } from "./follower";
import { createLister, isInside } from "./listing";
import type { Shelf } from "./shelf";
import type { CollectorStatus } from "./status";
import { type Tree, watchTree } from "./tree";

/** The operating system reports changes. All of these are for where it does not. */
const POLL_MS = { live: 500, quiet: 2000 };
const LIVE_FOR_MS = 60_000;
const GLANCE_MS = 30_000;
const SWEEP_MS = 5 * 60_000;
const STATUS_PACE_MS = 500;

export interface FollowingParts {
  machine: Machine;
  shelf: Shelf;
  bell: Bell;
  /** Asked before each batch, so that nothing is read of a folder once it has left them. */
  watched(): Promise<string[]>;
  /** After which they may differ. */
  foldersCue: Cue;
}

export interface Following {
  duties: Duty[];
  status(): CollectorStatus;
  behindSince(): number | null;
  stop(): Promise<void>;
}

/** Follows the transcripts in a machine's watched folders. */
export async function followFolders({
  machine,
  shelf,
  bell,
  watched,
  foldersCue,
}: FollowingParts): Promise<Following> {
  const { env, home, link } = machine;
  const list = createLister(machine);
  const trees = new Map<string, Tree>();
  const mayRead = async (path: string): Promise<boolean> =>
    (await watched()).some((root) => isInside(path, root));
  const isWatched = (path: string): boolean => [...trees.keys()].some((root) => isInside(path, root));
  await refreshRules(home);
  const follower = await createFollower(env, shelf, mayRead, () => bell.ring("files"));
  let settings = readLocalSettings(env);
  let reported: CollectorStatus | null = null;
  let errors: CollectorStatus["errors"] = {};
  let sweptAt = performance.now();
  let stale = false;

  function noteErrors(): void {
    const before = errors;
    const paused = settings.unusable ? whyPaused(env) : null;
    errors = {};
    for (const [root, tree] of trees) {
      const error = tree.error() ?? paused;
      if (error) errors[root] = error;
    }
    if (!isDeepStrictEqual(before, errors)) bell.ring("files");
  }

  async function adoptFolders(): Promise<number> {
    const roots = await watched();
    for (const root of roots) if (!trees.has(root)) trees.set(root, watchTree(root, list, follower.look));
    for (const [root, tree] of trees) {
      if (roots.includes(root)) continue;
      tree.close();
      trees.delete(root);
      await follower.review(isWatched);
    }
    noteErrors();
    return UNTIL_CUED_MS;
  }

  async function poll(): Promise<number> {
    await refreshRules(home);
    const before = settings;
    settings = readLocalSettings(env);
    if (!isDeepStrictEqual(before, settings)) {
      follower.retry("excluded");
      bell.ring("local-settings");
    }
    for (const tree of trees.values()) tree.retry();
    noteErrors();
    return Date.now() - follower.poll() < LIVE_FOR_MS ? POLL_MS.live : POLL_MS.quiet;
  }

  async function sweep(): Promise<number> {
    const thorough = stale || performance.now() - sweptAt > SWEEP_MS;
    if (stale) await follower.takeStock();
    stale = false;
    follower.retry("unsettled");
    if (thorough) {
      sweptAt = performance.now();
      await follower.review(isWatched);
    }
    for (const tree of trees.values()) await tree.sweep(thorough);
    return GLANCE_MS;
  }

  const status = (): CollectorStatus => ({ backlog: follower.backlog(), errors });
  async function report(): Promise<number> {
    const current = status();
    if (!isDeepStrictEqual(current, reported)) await link.call("status", current);
    reported = current;
    return UNTIL_CUED_MS;
  }

  bell.listen((cue) => {
    stale ||= cue === "inventory";
  });
  await adoptFolders();
  await follower.review(isWatched);
  return {
    duties: [
      { what: "follow the watched folders", on: [foldersCue], paceMs: 100, run: adoptFolders },
      { what: "poll recent transcripts", on: [], run: poll },
      { what: "sweep the watched folders", on: ["inventory"], paceMs: 1000, run: sweep },
      { what: "report the backlog", on: ["files"], paceMs: STATUS_PACE_MS, run: report },
    ],
    status,
    behindSince: follower.behindSince,
    async stop() {
      await follower.stop();
      for (const tree of trees.values()) tree.close();
    },
  };
}
