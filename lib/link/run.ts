import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { excludesFolder, whyPaused } from "@/lib/collector/exclusion";
import { collectOn } from "@/lib/collector/machine";
import type { Env } from "@/lib/core/context";
import { claimSoleUse } from "@/lib/db/sole-use";
import { createBell, type Duty, keepDuty, UNTIL_CUED_MS } from "./duty";
import { collectorPath } from "./kept";
import type { Call, News } from "./link";
import { remoteArchive } from "./remote/archive";
import { callsOver, createContact } from "./remote/contact";
import { openSetup } from "./remote/setup";
import { remoteShelf } from "./remote/shelf";
import { openWire } from "./remote/wire";
import { rememberCursors } from "./spool/cursors";
import { createOutbox } from "./spool/outbox";
import { createReplayer } from "./spool/replay";
import { openSpool } from "./spool/spool";

/** How long a start waits to hear from the server, and a stop for the requests under way. */
const START_PATIENCE_MS = 3000;
const STOP_PATIENCE_MS = 1500;
/** Only a look shows that a harness has been installed. */
const OFFER_MS = 60_000;
const SAVE_CURSORS_MS = 30_000;
const FULL = "The spool is full, so transcripts are read no further until the server has taken some of it.";
const ONE_COLLECTOR =
  "One collector serves a machine: stop that one, or give this one another WATCHBILL_HOME.";

export interface RemoteOptions {
  env: Env;
  home: string;
  host: string;
  url: string;
  token: string;
  watch: readonly string[];
  /** In place of the usual limit. */
  maxSpoolBytes?: number;
}

export interface CollectorStanding {
  /** Files that have not been read to their end. */
  backlog: number;
  spooled: { batches: number; bytes: number };
  /** By this machine's clock. */
  oldestUnsentAt: number | null;
  errors: string[];
}

export interface RemoteCollector {
  stop(): Promise<void>;
  standing(): CollectorStanding;
}

async function run(options: RemoteOptions, release: () => void): Promise<RemoteCollector> {
  const { home, host, url, token } = options;
  const env = { ...options.env, WATCHBILL_HOME: home };
  const stopping = new AbortController();
  const { signal } = stopping;
  const bell = createBell();
  const wire = openWire({ url, token });
  const contact = createContact(wire.send);
  const call = callsOver(contact.send);
  const archive = remoteArchive(contact.send, home);
  const setup = openSetup(
    env,
    home,
    options.watch.map((folder) => resolve(folder)),
  );
  const spool = openSpool(collectorPath(home, "batches"), options.maxSpoolBytes);
  const cursors = rememberCursors(archive, collectorPath(home, "cursors.json"));
  const isOnline = (): boolean => contact.fault() === null;
  const onFiles = (): void => bell.ring("files");
  const replayer = createReplayer({
    ...{ spool, archive: cursors, onSent: onFiles },
    // With unusable settings every folder counts as excluded, which must not empty the spool.
    isOnline: () => isOnline() && whyPaused(env) === null,
    onDropped: () => bell.ring("inventory"),
    excludes: (folder) => excludesFolder(env, folder),
  });
  const outbox = createOutbox({ home, archive: cursors, spool, isOnline, onSpooled: replayer.pump, signal });
  const shelf = remoteShelf({ outbox, cursors, spool, onNote: onFiles });

  let tried = (): void => {};
  const firstTry = new Promise<void>((done) => {
    tried = done;
  });
  function hear(news: News): void {
    if (news === "reached") {
      tried();
      bell.ring("inventory");
    }
    bell.ring(news);
  }
  async function greet(first: Call): Promise<void> {
    setup.forgetOffer();
    await setup.fetch(first);
    shelf.adopt(await first("inventory", {}));
  }
  const inContact = contact.keep({ greet, hear, onOutage: tried }, signal);
  await Promise.race([firstTry, sleep(START_PATIENCE_MS, null, { ref: false })]);

  const duties: Duty[] = [
    {
      what: "fetch this machine's folders and the team's rules",
      on: ["sources", "settings"],
      paceMs: 250,
      async run() {
        await setup.fetch(call);
        bell.ring("folders");
        return OFFER_MS;
      },
    },
    {
      what: "send what is spooled",
      on: ["files", "local-settings"],
      paceMs: 100,
      async run() {
        replayer.pump();
        await shelf.sendNotes(call);
        return UNTIL_CUED_MS;
      },
    },
    {
      what: "save the cursors",
      on: [],
      async run() {
        cursors.save();
        return SAVE_CURSORS_MS;
      },
      finish: async () => cursors.save(),
    },
  ];
  const machine = { env, home, host, now: () => new Date(), link: { call, archive } };
  const collecting = await collectOn(
    {
      machine,
      shelf,
      bell,
      watched: async () => setup.watched(),
      foldersCue: "folders",
      asHook: contact.send,
    },
    signal,
  );
  const tasks = [inContact, collecting.ended, ...duties.map((duty) => keepDuty(duty, bell, signal))];
  return {
    standing() {
      const { batches, bytes, oldestAt } = spool.size();
      const { backlog, errors } = collecting.status();
      const folders = Object.entries(errors).map(([folder, error]) => `${folder}: ${error}`);
      const own = [contact.fault(), spool.isFull() ? FULL : null].filter((error) => error !== null);
      const oldest = Math.min(oldestAt ?? Infinity, collecting.behindSince() ?? Infinity);
      return {
        backlog,
        spooled: { batches, bytes },
        oldestUnsentAt: Number.isFinite(oldest) ? oldest : null,
        errors: [...own, ...folders, ...replayer.errors()],
      };
    },
    async stop() {
      stopping.abort();
      const deadline = setTimeout(wire.cut, STOP_PATIENCE_MS);
      await Promise.all([...tasks, replayer.stop()]);
      clearTimeout(deadline);
      release();
    },
  };
}

/** The collector of a machine that has no database. It starts and runs whether or not the server can be reached. */
export async function runRemoteCollector(options: RemoteOptions): Promise<RemoteCollector> {
  const file = collectorPath(options.home, "spool");
  const { release } = await claimSoleUse(
    { dialect: "sqlite", file },
    "another `watchbill collect`",
    ONE_COLLECTOR,
  );
  return run(options, release).catch((error: unknown) => {
    release();
    throw error;
  });
}
