import type { Runtime } from "@/lib/core/context";
import { processWide } from "@/lib/core/process-wide";
import type { Store } from "@/lib/db/types";
import type { Credential } from "./credential";
import type { Reading } from "./model";
import type { Facts } from "./targets";

/** What one process keeps for one credential. Losing it costs only requests. */
export interface Memory {
  reader: string;
  /** Reads under way, by the keys that they cover. */
  flights: Map<string, Promise<Map<string, Reading<Facts>>>>;
  /** REST answers by path, least recently used first. */
  pages: Map<string, { etag: string | null; version?: string; text: string }>;
  /** GraphQL fields that this GitHub does not have. */
  lacking: Set<string>;
  /** By session, the issue text that its health was last assessed against. */
  tasks: Map<string, string>;
  /** Attempts to learn whose the token is, and the time of the last. */
  identified: { attempts: number; at: number };
  refreshing: boolean;
  prunedAt: number;
}

const byStore = processWide("GitHub memory", () => new WeakMap<Store, Memory>());

export function memoryOf({ store }: Runtime, { reader }: Credential): Memory {
  const known = byStore.get(store);
  if (known?.reader === reader) return known;
  const memory: Memory = {
    reader,
    flights: new Map(),
    pages: new Map(),
    lacking: new Set(),
    tasks: new Map(),
    identified: { attempts: 0, at: 0 },
    refreshing: false,
    prunedAt: 0,
  };
  byStore.set(store, memory);
  return memory;
}
