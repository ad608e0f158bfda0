import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import { keptUntil, workFileText } from "@/lib/work-files/content";
import { offerFolder, offerOf } from "@/lib/work-files/folder";
import { workFileName, workFilePath } from "@/lib/work-files/paths";
import { defineLinkOperation, idField, NOTHING, pathField } from "./define";

const BATCH = 100;
const RETRY_MS = 30_000;
const LONGEST_REST_MS = 10 * 60_000;

/** It is shown to agents, on one line. */
const folderField = pathField.refine(
  (path) => !/[\p{Cc}\p{Zl}\p{Zp}]/u.test(path),
  "Expected no control characters.",
);

export const stockWorkFiles = defineLinkOperation({
  name: "work-folder",
  summary:
    "The machine's folder for work files and what is in it, or null as its collector stops. Answers with the names to remove.",
  input: z.strictObject({ folder: folderField.nullable(), names: z.array(idField) }),
  output: z.object({ strays: z.array(z.string()) }),
  run: (ctx, { folder, names }) =>
    ctx.store.write(async (tx) => {
      const { host } = ctx;
      await offerFolder(tx, ctx, folder);
      if (folder === null) return { strays: [] };
      const strays = new Set(names);
      const rows = await tx.workFile.findMany({
        where: { host },
        include: { message: { select: { id: true } } },
      });
      for (const { messageSeq, path, message } of rows) {
        if (path === workFilePath(folder, message.id) && strays.delete(workFileName(message.id))) continue;
        await tx.workFile.updateMany({ where: { host, messageSeq }, data: { dueAt: ctx.now() } });
      }
      return { strays: [...strays] };
    }),
});

export const listDueWorkFiles = defineLinkOperation({
  name: "work-files",
  summary: "The work files that the machine is to write, or with a null text to remove.",
  input: NOTHING,
  output: z.object({
    due: z.array(z.object({ messageId: z.string(), text: z.string().nullable() })),
    restMs: z.number(),
  }),
  async run({ store, host, now }) {
    const at = now();
    const soon = new Date(at.getTime() + LONGEST_REST_MS);
    const rows = await store.read.workFile.findMany({
      where: { host, dueAt: { lte: soon } },
      include: { message: true },
      orderBy: { dueAt: "asc" },
      take: BATCH,
    });
    const due = rows
      .filter(({ dueAt }) => dueAt <= at)
      .map(({ message }) => ({
        messageId: message.id,
        text: keptUntil(message, at) && workFileText(message),
      }));
    const next = due.length === BATCH ? at : (rows[due.length]?.dueAt ?? soon);
    return { due, restMs: next.getTime() - at.getTime() };
  },
});

const doneSchema = z.strictObject({ messageId: idField, result: z.enum(["written", "removed", "failed"]) });

/** True when the path that the message carries has changed. */
async function settle(
  tx: Tx,
  ctx: Context,
  folder: string,
  done: z.infer<typeof doneSchema>,
): Promise<boolean> {
  const { host } = ctx;
  const row = await tx.workFile.findFirst({
    where: { host, message: { id: done.messageId } },
    include: { message: true },
  });
  if (!row) return false;
  const where = { host, messageSeq: row.messageSeq };
  if (done.result === "removed") {
    await tx.workFile.deleteMany({ where });
    return row.path !== null;
  }
  const written = done.result === "written";
  const dueAt = written ? keptUntil(row.message, ctx.now()) : new Date(ctx.now().getTime() + RETRY_MS);
  // A retraction that came meanwhile keeps its row due.
  if (!dueAt) return false;
  const path = written ? workFilePath(folder, done.messageId) : null;
  await tx.workFile.updateMany({ where, data: { path, dueAt } });
  return path !== row.path;
}

export const settleWorkFiles = defineLinkOperation({
  name: "work-files-done",
  summary: "Which work files the machine has written or removed.",
  input: z.strictObject({ folder: folderField, done: z.array(doneSchema).max(BATCH) }),
  output: NOTHING,
  run: (ctx, { folder, done }) =>
    ctx.store.write(async (tx) => {
      let changed = false;
      for (const each of done) changed = (await settle(tx, ctx, folder, each)) || changed;
      const tried = done.filter(({ result }) => result !== "removed");
      const usable = tried.some(({ result }) => result === "written") ? folder : null;
      if (tried.length > 0 && (await offerOf(tx, ctx.host))?.folder !== usable)
        await offerFolder(tx, ctx, usable);
      if (changed) await recordChange(tx, ctx, "mail");
      return {};
    }),
});
