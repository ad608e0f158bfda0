import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { runOnChanges } from "@/lib/changes/alarm";
import { asSystem, type Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import type { Carrier } from "@/lib/courier/carrier";
import { createCourier } from "@/lib/courier/courier";
import { serveStarts } from "@/lib/delegation/start/serve";
import { keepingConversations } from "@/lib/export/conversation-files";
import { outdatedSessions, rebuildSession } from "@/lib/ingest/rebuild";
import { refreshRules } from "@/lib/privacy/rules/in-force";
import { serveMachineOrders } from "@/lib/wake/serve";
import { keepWorkFiles } from "@/lib/work-files/keep";
import { createCheckoutReporter } from "./checkouts";
import { whyPaused } from "./exclusion";
import { watchedPaths } from "./folders";
import { createFollower } from "./follower";
import { createLister, isInside } from "./listing";
import { createMapReporter } from "./load-maps";
import { readStatus, writeStatus } from "./status";
import { type Tree, watchTree } from "./tree";

const TICK_MS = 500;
const CHECKOUTS_MS = 2000;
const SWEEP_MS = 30_000;

export interface Collector {
  stop(): Promise<void>;
}

/** Runs the task now and after each pause. A failure is logged, and the next run is the retry. */
async function repeat(pauseMs: number, signal: AbortSignal, task: () => Promise<void>): Promise<void> {
  while (!signal.aborted) {
    await task().catch((error: unknown) => log.warn({ err: error }, "the collector will try again"));
    await sleep(pauseMs, null, { signal }).catch(() => {});
  }
}

async function rebuildOutdated(runtime: Runtime, signal: AbortSignal): Promise<void> {
  for (const id of await outdatedSessions(runtime.store.read)) {
    if (signal.aborted) return;
    await rebuildSession(runtime, id).catch((error: unknown) =>
      log.error({ err: error, session: id }, "cannot rebuild a session from its archive"),
    );
  }
}

/** The collector, on the calling thread. */
export async function runCollector(
  runtime: Runtime,
  carriers?: ReadonlyMap<string, Carrier>,
): Promise<Collector> {
  const ctx = asSystem(runtime, "collector");
  const list = createLister(runtime);
  const trees = new Map<string, Tree>();
  // Asked of the store each time, so that nothing is read once a request to stop has been answered.
  const mayRead = async (path: string): Promise<boolean> =>
    (await watchedPaths(runtime)).some((root) => isInside(path, root));
  const isWatched = (path: string): boolean => [...trees.keys()].some((root) => isInside(path, root));
  const follower = await createFollower(ctx, mayRead);
  let status = await readStatus(runtime);

  async function followFolders(): Promise<void> {
    const roots = await watchedPaths(runtime);
    for (const root of roots) if (!trees.has(root)) trees.set(root, watchTree(root, list, follower.look));
    for (const [root, tree] of trees) {
      if (roots.includes(root)) continue;
      tree.close();
      trees.delete(root);
      await follower.review(isWatched);
    }
  }

  async function tick(): Promise<void> {
    await refreshRules(runtime.home);
    await followFolders();
    const errors: Record<string, string> = {};
    const paused = whyPaused(runtime.env);
    for (const [root, tree] of trees) {
      tree.retry();
      const error = tree.error() ?? paused;
      if (error) errors[root] = error;
    }
    const current = { backlog: follower.backlog(), errors };
    follower.poll();
    if (!isDeepStrictEqual(current, status)) await writeStatus(runtime, current);
    status = current;
  }

  async function sweep(): Promise<void> {
    await follower.review(isWatched);
    for (const tree of trees.values()) await tree.sweep();
  }

  await followFolders();
  const stopping = new AbortController();
  const { signal } = stopping;
  const tasks = [
    repeat(TICK_MS, signal, tick),
    repeat(SWEEP_MS, signal, sweep),
    repeat(CHECKOUTS_MS, signal, createCheckoutReporter(runtime)),
    repeat(CHECKOUTS_MS, signal, createMapReporter(runtime)),
    rebuildOutdated(runtime, signal),
    serveMachineOrders(ctx, createCourier(ctx, carriers), signal),
    keepWorkFiles(runtime, signal),
    runOnChanges(runtime.store, keepingConversations(runtime), signal),
    serveStarts(ctx, signal),
  ];
  return {
    async stop() {
      stopping.abort();
      await Promise.all([follower.stop(), ...tasks]);
      for (const tree of trees.values()) tree.close();
    },
  };
}
