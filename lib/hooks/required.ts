import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { reportKey, saveReport } from "@/lib/loadmap/reports";
import { requiredOf } from "@/lib/reading/names";
import { loadedAnyway, proofOfRequired } from "@/lib/reading/proof";
import { type Supply, supplyOf } from "@/lib/reading/supply";
import { testimonyOf } from "@/lib/reading/witness";
import type { HeardSession } from "./heard";
import type { Answer, Report } from "./protocol";

/** Asks the hook for the seat's required files, and for its load map where no collector reports that. */
export function readingNeeded(
  ctx: Context,
  { seat }: HeardSession,
  report: Report,
  newContext: boolean,
): Answer | null {
  const required = requiredOf(seat);
  const map = newContext && seat.host !== ctx.host;
  if (!report.canRead || report.reading || (required.length === 0 && !map)) return null;
  return { needs: "reading", order: { required, map, maxText: report.budget } };
}

export async function keepReportedMap(
  ctx: Context,
  { id }: HeardSession,
  { reading }: Report,
): Promise<void> {
  const map = reading?.map;
  if (!map) return;
  await ctx.store.write(async (tx) => {
    const { seat, ...session } = await tx.session.findUniqueOrThrow({
      where: { id },
      select: { seat: true, checkoutDir: true, cwd: true },
    });
    const key = reportKey(seat, session);
    if (key && (await saveReport(tx, ctx, key, map))) await recordChange(tx, ctx, "seat", seat.id);
  });
}

/** The required files that the session's context lacks, within `room` bytes. Null when it lacks none. */
export async function requiredSupply(
  ctx: Context,
  { id, seat: { requiredFiles } }: HeardSession,
  { reading }: Report,
  { compacted, room }: { compacted: boolean; room: number },
): Promise<Supply | null> {
  if (requiredOf({ requiredFiles }).length === 0) return null;
  const db = ctx.store.read;
  const { seat, ...session } = await db.session.findUniqueOrThrow({ where: { id }, include: { seat: true } });
  const testimony = await testimonyOf(db, seat, session);
  // The transcript may not show the compaction yet.
  const witness = compacted ? { ...testimony, shown: null } : testimony;
  const lacking = testimony.required
    .map((file) => reading?.files.find(({ name }) => name === file.name) ?? file)
    .filter((file) => {
      const { state } = proofOfRequired(file, witness);
      return state === "not-seen" || (state !== "seen" && !loadedAnyway(file, witness.map));
    });
  return lacking.length > 0 ? supplyOf(lacking, room) : null;
}
