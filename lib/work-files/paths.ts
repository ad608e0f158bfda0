import { join } from "node:path";
import type { Reader } from "@/lib/db/types";
import { HARNESSES } from "@/lib/harnesses/registry";

/** Picks the seats that are given files. */
export const FORGETFUL = {
  harness: { in: HARNESSES.filter((harness) => harness.losesMailAtCompaction).map(({ id }) => id) },
};

/** Named from the id alone, so that no word of a sender's reaches the file system. */
export function workFileName(messageId: string): string {
  return `${messageId.replace(/^MESSAGE:/, "").replace(/[^\w-]/g, "_")}.md`;
}

export function workFilePath(folder: string, messageId: string): string {
  return join(/* turbopackIgnore: true */ folder, workFileName(messageId));
}

/** By message, the path on the recipient's machine. A message that has no file there has no entry. */
export async function workFilesOf(
  db: Reader,
  recipientId: string,
  messageSeqs: readonly number[],
): Promise<Map<number, string>> {
  if (messageSeqs.length === 0) return new Map();
  const seat = await db.seat.findFirst({ where: { id: recipientId, ...FORGETFUL }, select: { host: true } });
  if (!seat) return new Map();
  const files = await db.workFile.findMany({
    where: { host: seat.host, messageSeq: { in: [...messageSeqs] } },
    select: { messageSeq: true, path: true },
  });
  return new Map(files.flatMap(({ messageSeq, path }) => (path ? [[messageSeq, path]] : [])));
}
