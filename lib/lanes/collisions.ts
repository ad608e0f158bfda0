import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import type { Collision, Reader, Tx } from "@/lib/db/types";
import { liveSince } from "@/lib/seats/presence";
import type { LaneGroup } from "./groups";
import { placed, sharesName } from "./names";
import { tellCollision, withdrawNotice } from "./notices";

/** A stored collision against what holds now. Either may be missing. */
export interface CollisionChange {
  row: Collision | null;
  group: LaneGroup | null;
}

export function seatIdsOf(row: Collision): string[] {
  return fromJson<string[]>(row.seatIds);
}

function idsOf(group: LaneGroup | null): string[] {
  return group?.colliding.map(({ seat }) => seat.id) ?? [];
}

/** One that lapsed because a seat went quiet is the same collision when that seat stirs. A new claim is not. */
function continues(row: Collision, group: LaneGroup): boolean {
  const { clearedAt } = row;
  if (!sharesName(fromJson<string[]>(row.names), group.names)) return false;
  return !clearedAt || group.colliding.every(({ claim }) => !claim || claim.claimedAt < clearedAt);
}

export async function collisionChanges(
  db: Reader,
  groups: readonly LaneGroup[],
  now: Date,
): Promise<CollisionChange[]> {
  const rows = await db.collision.findMany({
    where: { OR: [{ clearedAt: null }, { clearedAt: { gt: liveSince(now) } }] },
    orderBy: { since: "desc" },
  });
  const unmatched = new Set([...rows.filter((row) => !row.clearedAt), ...rows]);
  const changes: CollisionChange[] = [];
  for (const group of groups.filter(({ colliding }) => colliding.length > 0)) {
    const row = [...unmatched].find((each) => continues(each, group)) ?? null;
    if (row) unmatched.delete(row);
    const same = row && !row.clearedAt && seatIdsOf(row).sort().join() === idsOf(group).sort().join();
    if (!same) changes.push({ row, group });
  }
  return [...changes, ...[...unmatched].flatMap((row) => (row.clearedAt ? [] : { row, group: null }))];
}

/** Each seat is told once. The notice of one that is no longer in it is withdrawn. */
export async function applyCollision(tx: Tx, ctx: Runtime, { row, group }: CollisionChange): Promise<void> {
  const told = row ? fromJson<Record<string, number>>(row.told) : {};
  const before = row && !row.clearedAt ? seatIdsOf(row) : [];
  const seatIds = idsOf(group);
  for (const id of before) {
    if (!seatIds.includes(id) && told[id] && (await withdrawNotice(tx, ctx, id, told[id]))) delete told[id];
  }
  if (group) {
    for (const holder of group.colliding)
      told[holder.seat.id] ??= await tellCollision(tx, ctx, group, holder);
    const data = { ...placed(group.lane), names: group.names, seatIds, told, clearedAt: null };
    if (row) await tx.collision.update({ where: { id: row.id }, data });
    else await tx.collision.create({ data: { ...data, since: ctx.now() } });
  } else if (row) {
    await tx.collision.update({ where: { id: row.id }, data: { clearedAt: ctx.now(), told } });
  }
  for (const id of new Set([...before, ...seatIds])) await recordChange(tx, ctx, "seat", id);
}
