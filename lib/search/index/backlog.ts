import { setTimeout as sleep } from "node:timers/promises";
import { inBackground } from "@/lib/core/background";
import type { Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { within } from "@/lib/core/within";
import { unfinishedSessions } from "@/lib/db/search/sessions";
import { sqlOf } from "@/lib/db/sql";
import { rebuildSession } from "@/lib/ingest/rebuild";
import { findStored, isOutdated } from "@/lib/ingest/stored";
import { indexFromArchive, type Stoppable } from "./from-archive";
import { indexQueued } from "./queue";

/** How long a search waits for its turn to write. */
const PATIENCE_MS = 1000;
/** Lets another process take the write lock. */
const PAUSE_MS = 5;

async function indexSession(ctx: Stoppable, id: string): Promise<void> {
  const session = await findStored(ctx.store.read, { id });
  if (session) await (isOutdated(session) ? rebuildSession(ctx, id) : indexFromArchive(ctx, session));
}

/** Indexes all that waits: what an earlier version stored, and the latest memories and mail. */
export async function indexBacklog(ctx: Stoppable): Promise<void> {
  while (!(await indexQueued(ctx))) await sleep(PAUSE_MS, undefined, { signal: ctx.signal });
  for (const id of await unfinishedSessions(sqlOf(ctx.store.read))) {
    // One session that cannot be read must not hold up the others.
    await indexSession(ctx, id).catch((error: unknown) => {
      if (!ctx.signal?.aborted) log.warn({ err: error, session: id }, "cannot index a session");
    });
    if (ctx.signal?.aborted) return;
    await indexQueued(ctx);
  }
}

/** Before a search, so that it finds what was written a moment ago. False while a backlog remains. */
export async function catchUp(ctx: Runtime): Promise<boolean> {
  const indexing = indexQueued(ctx);
  inBackground("index memories and mail", indexing);
  const done = await within(
    PATIENCE_MS,
    indexing.catch(() => false),
  );
  return done === true && (await unfinishedSessions(sqlOf(ctx.store.read))).length === 0;
}
