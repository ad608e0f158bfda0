import { z } from "zod";

export const BATCH_VERSION = 1;
export const MAX_BATCH_RECORDS = 5000;
export const MAX_ID_LENGTH = 200;
export const MAX_PATH_LENGTH = 4096;

const count = z.int().min(0);
const path = z.string().min(1).max(MAX_PATH_LENGTH);
const id = z.string().min(1).max(MAX_ID_LENGTH);

const cursorSchema = z.strictObject({ offset: count, fingerprint: z.string().max(100) });
export type Cursor = z.infer<typeof cursorSchema>;

/** Which session a file holds, and where that ran. */
export const openingSchema = z.strictObject({
  harness: id,
  sessionId: id,
  role: z.enum(["main", "subagent", "summariser"]),
  parentSessionId: id.nullable(),
  cwd: path.nullable(),
  remoteUrl: path.nullable(),
  /** Null outside git. */
  checkout: z.strictObject({ root: path, mainDir: path, defaultBranch: path.nullable() }).nullable(),
});
export type Opening = z.infer<typeof openingSchema>;

const lostLinesSchema = z.strictObject({
  torn: count,
  oversize: count,
  undecodable: count,
  /** One of the torn lines is the file's last. It lies after the cursor, and may yet be finished. */
  tornTail: z.boolean(),
});
export type LostLines = z.infer<typeof lostLinesSchema>;

/** How far a file has been archived. `stamp` is null when it has to be looked at again. */
export const progressSchema = z.object({
  cursor: cursorSchema,
  stamp: z.string().nullable(),
  missing: z.boolean(),
  lost: lostLinesSchema,
});
export type Progress = z.infer<typeof progressSchema>;

export const batchSchema = z.strictObject({
  version: z.literal(BATCH_VERSION, `This server takes version ${BATCH_VERSION}. Update the older side.`),
  /** A name for the file. The server never opens it. */
  path,
  /** The stored cursor as the sender knows it. If that has moved, the batch is not taken. */
  follows: cursorSchema.nullable(),
  cursor: cursorSchema,
  /** Given when the records are the file's first. */
  opening: openingSchema.nullable(),
  /** The file's size and time, when the batch reaches its end. */
  stamp: z.string().max(100).nullable(),
  modifiedAt: z.number(),
  /** Redacted, each a JSON object on one line. */
  records: z
    .array(z.string().refine((text) => !text.includes("\n"), "A record is one line."))
    .max(MAX_BATCH_RECORDS),
  /** In the whole file so far. */
  lost: lostLinesSchema,
});
export type Batch = z.infer<typeof batchSchema>;

export const receiptSchema = z.object({
  /** False when the batch did not follow the stored cursor, and so changed nothing. */
  taken: z.boolean(),
  /** Records that the archive did not hold yet. */
  added: z.number(),
  /** The session was purged, and nothing of it is taken any more. */
  purged: z.boolean().optional(),
});
export type Receipt = z.infer<typeof receiptSchema>;
