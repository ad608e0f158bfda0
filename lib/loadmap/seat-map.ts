import { z } from "zod";
import { requireTextOf } from "@/lib/auth/permissions";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import type { Reader, Seat } from "@/lib/db/types";
import { LOADERS } from "@/lib/harnesses/loading-registry";
import { proofOfFile, proofOfRequired } from "@/lib/reading/proof";
import { type Testimony, testimonyOf } from "@/lib/reading/witness";
import { currentSession } from "@/lib/seats/current-session";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import type { LoadMap, Warning } from "./model";
import { restoredOf } from "./restored";
import { type SeatLoadMap, seatLoadMapSchema } from "./views";
import { firstPersonWarnings } from "./warnings/first-person";

/** A note names its author, or the session that wrote it. */
async function othersVoices(db: Reader, seat: Seat, { files }: LoadMap): Promise<Warning[]> {
  if (!files.some(({ byline }) => byline)) return [];
  const former = await db.formerSeatName.findMany({ where: { seatId: seat.id } });
  const ownNames = [seat, ...former].map(({ name }) => name);
  const sessions = await db.session.findMany({
    where: {
      harness: seat.harness,
      externalId: { in: files.flatMap(({ byline }) => byline?.sessionId ?? []) },
    },
    select: { externalId: true, seat: { select: { name: true } } },
  });
  return firstPersonWarnings(files, ({ author, sessionId }) => {
    const name = author ?? sessions.find(({ externalId }) => externalId === sessionId)?.seat.name;
    return name && !ownNames.includes(name.toLowerCase()) ? name : null;
  });
}

async function presentMap(
  db: Reader,
  seat: Seat,
  { report, shown, required }: Testimony,
): Promise<SeatLoadMap["map"]> {
  if (!report) return null;
  const { required: _, ...map } = report.map;
  const isMended = ({ code, target }: Warning): boolean =>
    code === "start-read-in-index" && required.some(({ path }) => path === target);
  return {
    ...map,
    files: map.files.map((file) => ({
      ...file,
      marks: undefined,
      byline: undefined,
      proof: proofOfFile(file, shown),
    })),
    warnings: [
      ...map.warnings.filter((warning) => !isMended(warning)),
      ...(await othersVoices(db, seat, map)),
    ],
    reportedAt: report.at.toISOString(),
  };
}

export const getLoadMap = defineOperation({
  name: "seats.loadMap",
  summary:
    "What a seat's harness loads and when, what survives a compaction, and what its transcript shows to be loaded.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({
    name: seatKeySchema,
    sessionId: z
      .string()
      .max(200)
      .optional()
      .describe("The harness's id of one of its sessions. Default: the latest."),
  }),
  output: seatLoadMapSchema,
  async run(ctx, { name, sessionId }) {
    const db = ctx.store.read;
    const seat = await getSeatRow(db, name);
    requireTextOf(ctx.caller, seat);
    const session = await currentSession(db, seat, ctx.now(), sessionId);
    if (sessionId && session?.externalId !== sessionId)
      throw new WatchbillError(
        "not_found",
        `${seat.name} has no such session. Leave sessionId out for its latest.`,
      );

    const testimony = await testimonyOf(db, seat, session);
    const { map, trail, shown, required } = testimony;
    const loader = LOADERS.get(seat.harness);
    return {
      supported: loader !== undefined,
      map: await presentMap(db, seat, testimony),
      required: required.map((file) => ({ ...file, proof: proofOfRequired(file, testimony) })),
      session: session && {
        id: session.id,
        title: session.title,
        since: shown && new Date(shown.since).toISOString(),
        listsFiles: typeof shown?.listedAt === "number",
      },
      restored: loader && trail && map ? restoredOf(loader, trail, map) : null,
    };
  },
});
