import type { Reader } from "@/lib/db/types";
import type { SeatRecord } from "../evidence";
import { stringsOf } from "./strings";
import type { Subject } from "./subject";

const TURNS_LOOKED_AT = 50;

/** The checkout's handover file, for a seat that keeps no handovers in the store. Never one by another agent there. */
export async function readHandoverFile(
  db: Reader,
  { seat, running }: Subject,
  checkout: SeatRecord["checkout"],
): Promise<SeatRecord["handoverFile"]> {
  const file = checkout?.report?.handover;
  if (!file?.changedAt || !file.text.trim()) return null;
  const at = new Date(file.changedAt);
  const stored = { senderId: seat.id, handover: true, retractedAt: null, sentAt: { gte: at } };
  if ((await db.message.count({ where: stored })) > 0) return null;
  const theirs = await db.memory.findMany({
    where: { sessionId: { in: running } },
    select: { files: true },
    orderBy: { at: "desc" },
    take: TURNS_LOOKED_AT,
  });
  const edited = theirs.flatMap(({ files }) => stringsOf(files)).map((path) => path.replaceAll("\\", "/"));
  return edited.some((path) => path.endsWith(file.path)) ? null : { path: file.path, text: file.text, at };
}
