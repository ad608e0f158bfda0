import { z } from "zod";
import { noteMissing, noteSkipped } from "@/lib/collector/notes";
import { statusSchema, writeStatus } from "@/lib/collector/status";
import { fromJson } from "@/lib/db/json";
import { type LostLines, progressSchema } from "@/lib/ingest/batch";
import { defineLinkOperation, NOTHING, pathField } from "./define";

const inventorySchema = z.object({
  sources: z.array(z.object({ path: z.string(), progress: progressSchema })),
  skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
});
export type Inventory = z.infer<typeof inventorySchema>;

export const takeInventory = defineLinkOperation({
  name: "inventory",
  summary: "How far each of the machine's files has been archived, and which were skipped.",
  input: NOTHING,
  output: inventorySchema,
  async run({ store, host }) {
    const rows = await store.read.source.findMany({
      where: { host, missingAt: null },
      select: { path: true, stamp: true, cursor: true, fingerprint: true, problems: true },
    });
    const sources = rows.flatMap(({ path, stamp, cursor: offset, fingerprint, problems }) => {
      const { torn, oversize, undecodable, tornTail } = fromJson<LostLines>(problems);
      const cursor = { offset: Number(offset), fingerprint };
      const lost = { torn, oversize, undecodable, tornTail };
      return path ? [{ path, progress: { cursor, stamp, missing: false, lost } }] : [];
    });
    const select = { path: true, reason: true };
    return { sources, skipped: await store.read.skippedFile.findMany({ where: { host }, select }) };
  },
});

export const reportSkipped = defineLinkOperation({
  name: "skipped",
  summary: "List one of the machine's files as skipped, or with a null reason take it off the list.",
  input: z.strictObject({ path: pathField, reason: z.string().nullable() }),
  output: NOTHING,
  run: (ctx, { path, reason }) => noteSkipped(ctx, path, reason).then(() => ({})),
});

export const reportMissing = defineLinkOperation({
  name: "missing",
  summary: "One of the machine's files is gone. Its archive stays.",
  input: z.strictObject({ path: pathField }),
  output: NOTHING,
  run: (ctx, { path }) => noteMissing(ctx, path).then(() => ({})),
});

export const reportStatus = defineLinkOperation({
  name: "status",
  summary: "The machine's backlog, and why any of its folders cannot be read.",
  input: statusSchema.strict(),
  output: NOTHING,
  run: (ctx, status) => writeStatus(ctx, status).then(() => ({})),
});
