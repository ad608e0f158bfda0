import { join } from "node:path";
import { z } from "zod";
import { watchedPaths } from "@/lib/collector/folders";
import type { Context } from "@/lib/core/context";
import { findHarness } from "@/lib/harnesses/registry";
import { isWithin } from "@/lib/loadmap/paths";
import { reportedMapSchema } from "@/lib/loadmap/reported";
import { reportKey, saveReport } from "@/lib/loadmap/reports";
import { requiredOf } from "@/lib/reading/names";
import { trailOf } from "@/lib/reading/witness";
import { liveSince } from "@/lib/seats/presence";
import { noteOwnSeats, seatIdsField } from "./checkouts";
import { defineLinkOperation, idField, NOTHING, pathField } from "./define";

const RECENT_MS = 30 * 86_400_000;

const wantedSchema = z.object({
  harness: z.string(),
  dir: z.string(),
  seatIds: z.array(z.string()),
  required: z.array(z.string()),
  sessionId: z.string().nullable().describe("The most recently active one there."),
  activeAt: z.number(),
});
export type WantedMap = z.infer<typeof wantedSchema>;

async function wantedMaps({ host, store, now }: Context): Promise<WantedMap[]> {
  const select = { id: true, checkoutDir: true, cwd: true, lastActivityAt: true };
  const recently = { lastActivityAt: { gt: new Date(now().getTime() - RECENT_MS) } };
  const live = { role: "main", activity: { not: "ended" }, lastActivityAt: { gt: liveSince(now()) } };
  const seats = await store.read.seat.findMany({
    where: { host, archivedAt: null, OR: [{ named: true }, { latestSession: recently }] },
    select: {
      ...{ id: true, host: true, harness: true, dir: true, requiredFiles: true },
      latestSession: { select },
      sessions: { where: live, select },
    },
  });
  const wanted = new Map<string, WantedMap>();
  for (const seat of seats) {
    for (const session of [seat.latestSession, ...seat.sessions]) {
      const key = reportKey(seat, session);
      if (!key) continue;
      const { harness, dir } = key;
      const id = `${harness} ${dir}`;
      const place = wanted.get(id) ?? {
        harness,
        dir,
        seatIds: [],
        required: [],
        sessionId: null,
        activeAt: 0,
      };
      place.seatIds = [...new Set([...place.seatIds, seat.id])];
      place.required = [...new Set([...place.required, ...requiredOf(seat)])];
      const activeAt = session?.lastActivityAt.getTime() ?? 0;
      wanted.set(
        id,
        session && activeAt > place.activeAt ? { ...place, sessionId: session.id, activeAt } : place,
      );
    }
  }
  return [...wanted.values()];
}

export const listWantedMaps = defineLinkOperation({
  name: "maps",
  summary: "The checkouts of the machine's recent and named seats, of which load maps are wanted.",
  input: NOTHING,
  output: z.object({ wanted: z.array(wantedSchema) }),
  run: async (ctx) => ({ wanted: await wantedMaps(ctx) }),
});

export const findOrigin = defineLinkOperation({
  name: "origin",
  summary: "Where one of the machine's sessions began, and the harness's home that its transcript is in.",
  input: z.strictObject({ sessionId: idField }),
  output: z.object({
    origin: z
      .object({ dir: z.string().nullable(), home: z.string().optional() })
      .nullable()
      .describe("Null until the transcript has arrived."),
  }),
  async run(ctx, { sessionId }) {
    const { host } = ctx;
    const db = ctx.store.read;
    const session = await db.session.findFirst({
      where: { id: sessionId, seat: { host } },
      select: { harness: true },
    });
    const trail = session && (await trailOf(db, sessionId));
    if (!trail) return { origin: null };
    const source = await db.source.findFirst({ where: { sessionId, host }, select: { path: true } });
    const folders = findHarness(session.harness)?.transcriptFolders ?? [];
    const home = (await watchedPaths(ctx)).find((root) =>
      folders.some((folder) => isWithin(source?.path ?? "", join(root, folder))),
    );
    return { origin: { dir: trail.dir ?? null, home } };
  },
});

export const reportMap = defineLinkOperation({
  name: "map",
  summary: "The load map of a checkout on the machine.",
  input: z.strictObject({ harness: idField, dir: pathField, seatIds: seatIdsField, map: reportedMapSchema }),
  output: NOTHING,
  async run(ctx, { harness, dir, seatIds, map }) {
    await ctx.store.write(async (tx) => {
      if (await saveReport(tx, ctx, { host: ctx.host, harness, dir }, map))
        await noteOwnSeats(tx, ctx, seatIds);
    });
    return {};
  },
});
