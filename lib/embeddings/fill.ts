import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { clip } from "@/lib/core/text";
import type { Endpoint } from "@/lib/models/endpoint";
import { ModelFault } from "@/lib/models/request";
import { STUCK_AFTER_MS } from "@/lib/seats/presence";
import { type Embedded, embed, PATIENT_MS } from "./embed";
import { currentSpace, enterSpace, markFilled } from "./space";
import { type Embeddable, textToEmbed } from "./text";
import { pack, sketchOf } from "./vector";

const BATCH = 16;
/** Memories for each look at what is missing, which reads the whole table. */
const PASS = 1024;
const SHORT_TEXT = 300;
const PROGRESS_EVERY = 8;
const TEXT = { seq: true, prompt: true, response: true, files: true } as const;

/** Newest first. A turn that is still being worked on would be embedded again at each step, so it waits. */
async function missing(ctx: Runtime): Promise<number[]> {
  const db = ctx.store.read;
  const working = await db.session.findMany({
    where: {
      role: "main",
      activity: { not: "ended" },
      lastActivityAt: { gt: new Date(ctx.now().getTime() - STUCK_AFTER_MS) },
    },
    select: { externalId: true },
  });
  const busy = new Set(working.map(({ externalId }) => externalId));
  const rows = await db.$queryRaw<{ seq: number; openIn: string | null }[]>`
    SELECT m."seq", CASE WHEN m."open" THEN m."sessionId" END AS "openIn" FROM "Memory" m
    WHERE m."seq" IN (
      SELECT "seq" FROM "Memory" WHERE NOT EXISTS (SELECT 1 FROM "MemoryVector" WHERE "memorySeq" = "seq")
    )
    ORDER BY m."at" DESC, m."seq" DESC LIMIT ${PASS}`;
  return rows.filter(({ openIn }) => !busy.has(openIn ?? "")).map(({ seq }) => Number(seq));
}

/** Null if the endpoint refuses these texts, as against being out of order. */
function attempt(endpoint: Endpoint, texts: readonly string[]): Promise<Embedded | null> {
  return embed(endpoint, texts, PATIENT_MS).catch((error: unknown) => {
    if (error instanceof ModelFault && error.mayBeTheInput) return null;
    throw error;
  });
}

/** A memory without a vector in the answer is marked as tried. One that changed meanwhile is left for later. */
function save(
  ctx: Runtime,
  endpoint: Endpoint,
  rows: readonly Embeddable[],
  { vectors, probe }: Embedded,
): Promise<void> {
  const made = rows.map((row, at) => {
    const vector = vectors[at];
    const none = new Uint8Array();
    return { row, sketch: vector ? sketchOf(vector) : none, vector: vector ? pack(vector) : none };
  });
  return ctx.store.write(async (tx) => {
    const { id: space } = await enterSpace(tx, ctx, endpoint, probe);
    const now = await tx.memory.findMany({
      where: { seq: { in: rows.map(({ seq }) => seq) }, vector: null },
      select: TEXT,
    });
    const texts = new Map(now.map((row) => [row.seq, textToEmbed(row)]));
    const data = made
      .filter(({ row }) => texts.get(row.seq) === textToEmbed(row))
      .map(({ row, ...bytes }) => ({ ...bytes, space, memorySeq: row.seq }));
    await tx.memoryVector.createMany({ data });
  });
}

/** One text that the model cannot take must not hold up the rest. */
async function embedRows(ctx: Runtime, endpoint: Endpoint, rows: readonly Embeddable[]): Promise<void> {
  const texts = rows.map(textToEmbed);
  const whole = await attempt(endpoint, texts);
  if (whole) return save(ctx, endpoint, rows, whole);
  // This throws if it refuses even the probe.
  const probed = await embed(endpoint, [], PATIENT_MS);
  if (rows.length > 1) {
    for (const row of rows) await embedRows(ctx, endpoint, [row]);
    return;
  }
  await save(
    ctx,
    endpoint,
    rows,
    (await attempt(
      endpoint,
      texts.map((text) => clip(text, SHORT_TEXT)),
    )) ?? probed,
  );
}

/** Embeds the newest memories that lack a vector, for as long as `wanted` says so. True if more may be waiting. */
export async function fillSome(
  ctx: Runtime,
  endpoint: Endpoint,
  wanted: () => Promise<boolean>,
): Promise<boolean> {
  const db = ctx.store.read;
  const seqs = await missing(ctx);
  for (let batch = 0; batch * BATCH < seqs.length; batch++) {
    if (!(await wanted())) return false;
    const seq = { in: seqs.slice(batch * BATCH, (batch + 1) * BATCH) };
    await embedRows(
      ctx,
      endpoint,
      await db.memory.findMany({ where: { seq }, select: TEXT, orderBy: { at: "desc" } }),
    );
    if ((batch + 1) % PROGRESS_EVERY === 0) await ctx.store.write((tx) => recordChange(tx, ctx, "models"));
  }
  if (seqs.length > BATCH) return true;
  const space = await currentSpace(db);
  // Counted again, since the last answer may have been another model's, which empties the table.
  if (space && !space.filled) {
    if (seqs.length > 0 && (await missing(ctx)).length > 0) return true;
    await ctx.store.write((tx) => markFilled(tx, ctx, space));
  }
  return false;
}
