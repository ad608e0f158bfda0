import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { downloadSchema } from "@/lib/core/download";
import { defineOperation } from "@/lib/core/operation";
import type { Reader } from "@/lib/db/types";
import { chunksFrom, unpackRecords } from "@/lib/ingest/archive/chunks";
import type { StoredSession } from "@/lib/ingest/stored";
import { findSeat } from "@/lib/seats/find";
import { readableSession, replay } from "@/lib/transcripts/replay";
import { eventAsMarkdown, headingAsMarkdown } from "./markdown";

const PIECE_LENGTH = 64 * 1024;

export function sessionHeading(session: StoredSession): string {
  const { title, seat, harness, externalId, model, cwd, branch, startedAt } = session;
  const facts = {
    Seat: seat.name,
    Harness: harness,
    Session: externalId,
    Model: model,
    Folder: cwd,
    Branch: branch,
  };
  return headingAsMarkdown({ title, facts: { ...facts, Started: startedAt.toISOString() } });
}

/** Safe as a file's name on any system. */
export function sessionSlug({ startedAt, externalId }: StoredSession): string {
  return `${startedAt.toISOString().slice(0, 10)}-${externalId.replace(/[^\w-]/g, "_").slice(-36)}`;
}

/** The items from `first` up to `end`. */
export async function* itemsAsMarkdown(
  db: Reader,
  session: StoredSession,
  first: number = 0,
  end: number = Infinity,
): AsyncGenerator<string> {
  let piece = "";
  for await (const events of replay(db, session, first)) {
    if ((events[0]?.index ?? 0) >= end) break;
    for (const { event, index } of events) if (index >= first && index < end) piece += eventAsMarkdown(event);
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  if (piece) yield piece;
}

async function* asMarkdown(db: Reader, session: StoredSession): AsyncGenerator<string> {
  yield sessionHeading(session);
  yield* itemsAsMarkdown(db, session);
}

async function* asRecords(db: Reader, { id }: StoredSession): AsyncGenerator<string> {
  for await (const chunk of chunksFrom(db, id, 0))
    yield `${(await unpackRecords(chunk.records)).join("\n")}\n`;
}

const FORMATS = {
  markdown: { extension: "md", mediaType: "text/markdown; charset=utf-8", write: asMarkdown },
  jsonl: { extension: "jsonl", mediaType: "application/x-ndjson", write: asRecords },
};

async function keyOf(db: Reader, id: string): Promise<string> {
  if ((await db.session.count({ where: { OR: [{ id }, { externalId: id }] } })) > 0) return id;
  return (await findSeat(db, id))?.latestSessionId ?? id;
}

export const exportSession = defineOperation({
  name: "sessions.export",
  summary: "A session as a Markdown file, or as its original records, redacted.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({
    id: z
      .string()
      .min(1)
      .max(200)
      .describe("Watchbill's id for the session, the harness's, or a seat's name for its latest."),
    format: z
      .preprocess((given) => (given === "md" ? "markdown" : given), z.enum(["markdown", "jsonl"]))
      .default("markdown"),
  }),
  output: downloadSchema,
  async run(ctx, { id, format }) {
    const db = ctx.store.read;
    const session = await readableSession(ctx, await keyOf(db, id));
    await ctx.store.write((tx) =>
      recordAudit(tx, ctx, "sessions.export", session.seat.name, `${session.id} as ${format}`),
    );
    const { extension, mediaType, write } = FORMATS[format];
    return {
      mediaType,
      filename: `${session.seat.name}-${sessionSlug(session)}.${extension}`,
      body: write(db, session),
    };
  },
});
