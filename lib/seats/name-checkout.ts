import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Seat, Tx } from "@/lib/db/types";
import { claimSeat } from "@/lib/neo/team";
import { NEO_HARNESS } from "@/lib/neo/views";
import { ensureProject } from "@/lib/projects/ensure";
import { folderSchema } from "./add";
import { findSeat } from "./find";
import { requireFreeName, seatNameSchema } from "./names";
import { renameSeat } from "./rename";

export const checkoutNameSchema = z.strictObject({
  name: seatNameSchema,
  dir: folderSchema,
  mainDir: folderSchema.optional(),
  remoteUrl: z.string().max(1000).optional(),
});
type CheckoutName = z.output<typeof checkoutNameSchema>;
type Machine = Pick<Seat, "host" | "harness">;

/**
 * Sends the checkout's new sessions to the seat of that name: its present seat renamed, a new one, or one that
 * moves here. Returns what was done, or null if it was so already.
 */
export async function nameCheckout(
  tx: Tx,
  ctx: Context,
  machine: Machine,
  { name, dir, mainDir, remoteUrl }: CheckoutName,
): Promise<string | null> {
  const imported = await tx.seat.findFirst({ where: { name, harness: NEO_HARNESS } });
  if (imported)
    await claimSeat(
      tx,
      ctx,
      imported.id,
      machine,
      await ensureProject(tx, ctx, { remoteUrl, root: mainDir }),
    );
  const holder = await tx.seat.findFirst({ where: { ...machine, dir }, orderBy: { createdAt: "asc" } });
  const bearer = await findSeat(tx, name);
  if (holder && (!bearer || bearer.id === holder.id)) {
    if (holder.name === name && holder.named) return null;
    await renameSeat(tx, ctx, holder, name);
    await recordChange(tx, ctx, "seat", holder.id);
    return `This checkout's seat${holder.name === name ? "" : `, ${holder.name},`} is now named ${name}.`;
  }
  if (bearer && (bearer.host !== machine.host || bearer.harness !== machine.harness)) {
    throw new WatchbillError(
      "conflict",
      `The seat "${bearer.name}" is for ${bearer.harness} on ${bearer.host}. Choose another name.`,
    );
  }
  if (!bearer) await requireFreeName(tx, name, null);

  const project = await ensureProject(tx, ctx, { remoteUrl, root: mainDir });
  // A repository that a person gave the seat outranks the remote, which may be a fork.
  const projectId = bearer?.project.repo && !bearer.dir ? bearer.projectId : project.id;
  const data = { dir, named: true, projectId };
  // An unnamed seat without a folder would take in every session that has none.
  await tx.seat.updateMany({ where: { ...machine, dir }, data: { dir: null, named: true } });
  const seat = bearer
    ? await tx.seat.update({ where: { id: bearer.id }, data })
    : await tx.seat.create({ data: { ...machine, ...data, name, createdAt: ctx.now() } });
  await recordAudit(tx, ctx, bearer ? "seats.move" : "seats.add", seat.name, dir);
  await recordChange(tx, ctx, "seat", seat.id);
  const from = bearer?.dir ? `, which moved here from ${bearer.dir}` : "";
  return `This checkout's new sessions go to the seat ${seat.name}${from}.`;
}
