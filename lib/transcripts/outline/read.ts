import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import type { StoredSession } from "@/lib/ingest/stored";
import { itemCount } from "../read-items";
import { readableSession, replay } from "../replay";
import { indexSchema, sessionKeySchema } from "../views";
import { outlineSchema } from "./model";
import { Outliner } from "./outliner";

const MAX_KEPT = 16;
/** A purge rewrites the archive, perhaps from another process. An outline keeps only tools' names, and not for long. */
const KEPT_MS = 10 * 60_000;

interface Kept {
  since: number;
  /** How many records the archive had when the outline was last brought up to date. */
  records: number;
  outliner: Promise<Outliner>;
}

const keptByStore = new WeakMap<Context["store"], Map<string, Kept>>();

async function catchUp(ctx: Context, session: StoredSession, held?: Promise<Outliner>): Promise<Outliner> {
  const earlier = await held?.catch(() => undefined);
  const outliner = earlier && earlier.length <= itemCount(session) ? earlier : new Outliner();
  const known = outliner.length;
  // A count of tokens may follow the last known item, so the replay starts at that item's chunk.
  for await (const events of replay(ctx.store.read, session, Math.max(0, known - 1))) {
    for (const { event, index } of events) if (index >= known) outliner.read(event);
  }
  return outliner;
}

/** Only what was appended since the last request is replayed, and requests for one session take turns. */
function outlinerOf(ctx: Context, session: StoredSession): Promise<Outliner> {
  const all = keptByStore.get(ctx.store) ?? new Map<string, Kept>();
  keptByStore.set(ctx.store, all);
  const now = ctx.now().getTime();
  for (const [id, { since }] of all) if (now - since > KEPT_MS) all.delete(id);
  const held = all.get(session.id);
  const { records } = session.archive;
  const outliner =
    held?.records === records
      ? held.outliner.catch(() => catchUp(ctx, session))
      : catchUp(ctx, session, held?.outliner);
  all.delete(session.id);
  all.set(session.id, { since: held?.since ?? now, records, outliner });
  for (const id of [...all.keys()].slice(0, -MAX_KEPT)) all.delete(id);
  return outliner;
}

export const getOutline = defineOperation({
  name: "transcripts.outline",
  summary: "A transcript's shape without its text: each item's sort, context size and duration.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({
    id: sessionKeySchema,
    from: indexSchema.default(0).describe("The index to start at."),
  }),
  output: outlineSchema,
  run: async (ctx, { id, from }) => (await outlinerOf(ctx, await readableSession(ctx, id))).since(from),
});
