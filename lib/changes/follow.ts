import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/core/log";
import type { Store } from "@/lib/db/types";
import type { Topic } from "./record";

export interface ChangeNotice {
  topic: Topic;
  seatId: string | null;
}

export interface Follower {
  onChanges(changes: ChangeNotice[]): void;
  /** The log cannot be read, and the follower has been dropped. */
  onFailure(): void;
}

interface Feed {
  followers: Set<Follower>;
  started: Promise<void>;
}

const POLL_MS = 100;

const feeds = new WeakMap<Store, Feed>();

async function changesAfter(store: Store, id: number): Promise<{ lastId: number; changes: ChangeNotice[] }> {
  const groups = await store.read.change.groupBy({
    by: ["topic", "seatId"],
    where: { id: { gt: id } },
    _max: { id: true },
  });
  return {
    lastId: Math.max(id, ...groups.map((group) => group._max.id ?? 0)),
    changes: groups.map(({ topic, seatId }) => ({ topic: topic as Topic, seatId })),
  };
}

async function poll(store: Store, followers: Set<Follower>, from: Promise<number>): Promise<void> {
  try {
    let id = await from;
    for (await sleep(POLL_MS); followers.size > 0; await sleep(POLL_MS)) {
      const { lastId, changes } = await changesAfter(store, id);
      id = lastId;
      if (changes.length > 0) for (const follower of followers) follower.onChanges(changes);
    }
  } catch (error) {
    if (followers.size > 0) log.warn({ err: error }, "cannot read the change log");
    for (const follower of followers) follower.onFailure();
  } finally {
    feeds.delete(store);
  }
}

function startFeed(store: Store): Feed {
  const from = store.read.change.aggregate({ _max: { id: true } }).then(({ _max }) => _max.id ?? 0);
  const feed = { followers: new Set<Follower>(), started: from.then(() => {}) };
  feeds.set(store, feed);
  void poll(store, feed.followers, from);
  return feed;
}

/**
 * Reports every write committed after it resolves, by any process. All followers share one poll, which
 * ends with the last of them. Returns the function that stops following.
 */
export async function followChanges(store: Store, follower: Follower): Promise<() => void> {
  const feed = feeds.get(store) ?? startFeed(store);
  feed.followers.add(follower);
  await feed.started;
  return () => feed.followers.delete(follower);
}
