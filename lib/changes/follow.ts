import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/core/log";
import { isOutage } from "@/lib/core/outage";
import type { Store } from "@/lib/db/types";
import { changesAfter, type LoggedChange, latestId } from "./log";
import type { Topic } from "./record";

export interface ChangeNotice {
  topic: Topic;
  seatId: string | null;
}

export interface Follower {
  onChanges(changes: ChangeNotice[]): void;
  /** The log cannot be read, and the follower has been dropped. A database that is only away is waited for. */
  onFailure(): void;
}

interface Feed {
  followers: Set<Follower>;
  started: Promise<unknown>;
  isInterrupted(): boolean;
  end(): void;
}

/** The first change after a quiet spell is passed on at once. The busier the team, the more share a round. */
const BETWEEN_ROUNDS = { leastMs: 25, perRecentChangeMs: 8, mostMs: 300 };
const RECENT_MS = 1000;
const OUTAGE_RETRY_MS = 500;

const feeds = new WeakMap<Store, Feed>();

export function noticesOf(changes: readonly LoggedChange[]): ChangeNotice[] {
  const notices = changes.map(
    ({ topic, seatId }): ChangeNotice => ({ topic: topic === "activity" ? "seat" : topic, seatId }),
  );
  return [...new Map(notices.map((notice) => [`${notice.topic} ${notice.seatId}`, notice])).values()];
}

function startFeed(store: Store): Feed {
  const followers = new Set<Follower>();
  let id = 0;
  let rung = false;
  let reading = true;
  let interrupted = false;
  const recent = { changes: 0, at: 0 };

  /** Returns how long to wait before the next. */
  async function round(): Promise<number> {
    try {
      // A standby that has taken the database's place may lack the last entries, and use their ids again.
      if (interrupted) id = Math.min(id, await latestId(store));
      interrupted = false;
      const { lastId, changes } = await changesAfter(store, id);
      id = lastId;
      const notices = noticesOf(changes);
      if (notices.length > 0) for (const follower of followers) follower.onChanges(notices);
      const now = performance.now();
      recent.changes = recent.changes * Math.exp((recent.at - now) / RECENT_MS) + changes.length;
      recent.at = now;
      const { leastMs, perRecentChangeMs, mostMs } = BETWEEN_ROUNDS;
      return Math.min(mostMs, leastMs + perRecentChangeMs * recent.changes);
    } catch (error) {
      if (!isOutage(error)) throw error;
      interrupted = rung = true;
      return OUTAGE_RETRY_MS;
    }
  }

  async function read(): Promise<void> {
    reading = true;
    try {
      while (rung && followers.size > 0) {
        rung = false;
        await sleep(await round());
      }
      reading = false;
    } catch (error) {
      if (followers.size > 0) log.warn({ err: error }, "cannot read the change log");
      end();
      for (const follower of followers) follower.onFailure();
    }
  }

  const stopListening = store.listen(() => {
    rung = true;
    if (!reading) void read();
  });
  function end(): void {
    stopListening();
    if (feeds.get(store) === feed) feeds.delete(store);
  }
  const started = latestId(store).then((latest) => {
    id = latest;
    void read();
  });
  started.catch(end);
  const feed = { followers, started, isInterrupted: () => interrupted, end };
  feeds.set(store, feed);
  return feed;
}

/**
 * Reports every write committed after it resolves, by any process. All followers share one reader of the log,
 * which ends with the last of them. Returns the function that stops following.
 */
export async function followChanges(store: Store, follower: Follower): Promise<() => void> {
  const feed = feeds.get(store) ?? startFeed(store);
  feed.followers.add(follower);
  await feed.started;
  return () => {
    feed.followers.delete(follower);
    if (feed.followers.size === 0) feed.end();
  };
}

/** The followers are waiting for the database to come back. */
export function awaitsDatabase(store: Store): boolean {
  return feeds.get(store)?.isInterrupted() ?? false;
}
