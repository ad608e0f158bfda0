import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { recordChange, recordChanges } from "@/lib/changes/record";
import { watchedPaths } from "@/lib/collector/folders";
import { readStatus } from "@/lib/collector/status";
import type { Context, Runtime } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { VERSION } from "@/lib/core/version";
import type { Tx } from "@/lib/db/types";
import { hostOf } from "@/lib/ingest/sender";
import { redactText } from "@/lib/transcripts/redact";
import { clockOf } from "./clock/measure";
import { requireNoServer } from "./names";
import { MAX_ERRORS, type Report, reportSchema, thisPlatform } from "./report";
import { isSilent, SILENT_AFTER_MS } from "./silence";
import { pulseSchema } from "./views";

/** For when their presence and routes change with their machine. */
export async function announceSeatsOf(tx: Tx, runtime: Runtime, host: string): Promise<void> {
  const seats = await tx.seat.findMany({ where: { host, archivedAt: null }, select: { id: true } });
  await recordChanges(
    tx,
    runtime,
    "seat",
    seats.map(({ id }) => id),
  );
}

/** One that says nothing new adds nothing to the change log, and so wakes nobody. */
function noteHeartbeat(
  runtime: Runtime,
  host: string,
  role: string,
  report: Report,
  stopping: boolean,
): Promise<void> {
  return runtime.store.write(async (tx) => {
    const now = runtime.now();
    const before = await tx.machine.findUnique({ where: { host } });
    const caughtUp = report.backlog === 0 && report.spooled.batches === 0;
    const silentAt = new Date(now.getTime() + (stopping ? 0 : SILENT_AFTER_MS));
    const data = { role, report, heardAt: now, silentAt, ...(caughtUp && { caughtUpAt: now }) };
    await tx.machine.upsert({ where: { host }, create: { host, ...data }, update: data });

    const wasReporting = Boolean(before?.silentAt && !isSilent(before, now));
    const turned = stopping === wasReporting;
    if (turned) await announceSeatsOf(tx, runtime, host);
    if (turned || !isDeepStrictEqual(before?.report, report)) await recordChange(tx, runtime, "machines");
  });
}

export const takeHeartbeat = defineOperation({
  name: "machines.heartbeat",
  summary: "A collector says that it is running, and how it stands.",
  allow: ["machine"],
  input: reportSchema.extend({ stopping: z.boolean().default(false) }),
  output: pulseSchema,
  async run(ctx, { stopping, ...report }) {
    const host = await hostOf(ctx);
    await requireNoServer(ctx.store.read, ctx, host);
    const { offset } = await clockOf(ctx);
    const errors = report.errors.map((error) => redactText(error));
    await noteHeartbeat(ctx, host, "collector", { ...report, errors }, stopping);
    return { version: VERSION, clockOffsetMs: offset, watched: await watchedPaths({ ...ctx, host }) };
  },
});

/** A server's heartbeat, for the collector that it runs itself. */
export async function reportOwnMachine(ctx: Context): Promise<void> {
  const { backlog, errors } = await readStatus(ctx);
  const report = reportSchema.parse({
    version: VERSION,
    platform: thisPlatform(),
    backlog,
    spooled: { batches: 0, bytes: 0 },
    lagMs: backlog === 0 ? 0 : null,
    errors: Object.entries(errors)
      .slice(0, MAX_ERRORS)
      .map(([folder, error]) => `${folder}: ${error}`),
  });
  await noteHeartbeat(ctx, ctx.host, "server", report, false);
}
