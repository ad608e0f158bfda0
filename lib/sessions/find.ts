import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Reader } from "@/lib/db/types";
import { SESSION_RELATIONS, type SessionRow } from "./present";

/** By Watchbill's id or the harness's. */
export async function getSessionRow(db: Reader, id: string): Promise<SessionRow> {
  const include = SESSION_RELATIONS;
  const row =
    (await db.session.findUnique({ where: { id }, include })) ??
    (await db.session.findFirst({ where: { externalId: id }, include }));
  if (row) return row;
  throw new WatchbillError("not_found", `There is no session "${clip(id, 80)}".`);
}
