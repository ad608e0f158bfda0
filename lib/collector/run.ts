import { locateServer } from "@/lib/client/connection";
import type { Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import type { Carrier } from "@/lib/courier/carrier";
import { outdatedSessions, rebuildSession } from "@/lib/ingest/rebuild";
import { isOutdated } from "@/lib/ingest/stored";
import { createBell } from "@/lib/link/duty";
import { hearChanges, localMachine } from "@/lib/link/local";
import { openWire, type Send } from "@/lib/link/remote/wire";
import { collectOn } from "./machine";
import { ownShelf } from "./shelf";

export interface Collector {
  stop(): Promise<void>;
}

async function rebuildOutdated(runtime: Runtime, signal: AbortSignal): Promise<void> {
  for (const id of await outdatedSessions(runtime.store.read)) {
    if (signal.aborted) return;
    // Another replica may have got there first.
    await rebuildSession(runtime, id, isOutdated).catch((error: unknown) =>
      log.error({ err: error, session: id }, "cannot rebuild a session from its archive"),
    );
  }
}

/** The collector of the server's own machine, on the calling thread. */
export async function runCollector(
  runtime: Runtime,
  carriers?: ReadonlyMap<string, Carrier>,
): Promise<Collector> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const machine = localMachine(runtime);
  const bell = createBell();
  const watched = async (): Promise<string[]> => (await machine.link.call("folders", {})).watched;
  // With the credentials that the server has left for them, and no others.
  const hooksEnv = { WATCHBILL_HOME: runtime.home };
  const asHook: Send = async (sending) => openWire(locateServer(hooksEnv, "machine")).send(sending);
  const { ended } = await collectOn(
    { machine, shelf: ownShelf(runtime), bell, watched, foldersCue: "sources", asHook, carriers },
    signal,
  );
  const tasks = [ended, hearChanges(runtime.store, bell.ring, signal), rebuildOutdated(runtime, signal)];
  return {
    async stop() {
      stopping.abort();
      await Promise.all(tasks);
    },
  };
}
