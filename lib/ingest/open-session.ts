import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Seat } from "@/lib/db/types";
import { createTracker } from "@/lib/health/tracker";
import { loadBasis, requireHarness } from "./basis";
import type { Opening } from "./batch";
import { createSession } from "./commit";
import { derive } from "./derived";
import { createFolder } from "./fold/folder";
import { emptyFold } from "./fold/state";

/** Makes a session that its hooks announce before it has a transcript. Null for `seat` is its checkout's. */
export async function openSession(
  ctx: Runtime,
  host: string,
  opening: Opening,
  seat: Seat | null,
  startedAt: Date = ctx.now(),
): Promise<void> {
  const harness = requireHarness(opening.harness);
  const basis = await loadBasis(ctx, { harness, seat, repo: null, defaultBranch: null, hook: null });
  const nothing = createFolder(
    harness,
    { ...emptyFold(), cwd: opening.cwd },
    createTracker(),
    basis,
  ).finish();
  const { columns } = await derive(ctx, nothing, basis, startedAt);
  await ctx.store.write(async (tx) => {
    // Its health is unknown, and must not count against a seat whose other sessions have some.
    const session = await createSession(tx, ctx, host, opening, { ...columns, health: undefined }, seat);
    if (!session) return;
    await tx.archive.update({
      where: { sessionId: session.id },
      data: { fold: JSON.stringify(nothing.state) },
    });
    await recordChange(tx, ctx, "seat", session.seatId);
  });
}
