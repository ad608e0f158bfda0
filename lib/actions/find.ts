import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Reader } from "@/lib/db/types";
import { type ActionWithSeats, WITH_SEATS } from "./present";

export async function getActionRow(db: Reader, id: string): Promise<ActionWithSeats> {
  const action = await db.action.findUnique({ where: { id }, include: WITH_SEATS });
  if (action) return action;
  throw new WatchbillError("not_found", `There is no action "${clip(id, 80)}".`);
}
