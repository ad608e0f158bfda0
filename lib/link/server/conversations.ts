import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import type { Conversation, Reader, Tx } from "@/lib/db/types";
import { itemsAsMarkdown, sessionHeading, sessionSlug } from "@/lib/export/session";
import { findStored, type StoredSession } from "@/lib/ingest/stored";
import { isItem } from "@/lib/transcripts/items";
import { replay } from "@/lib/transcripts/replay";
import { defineLinkOperation, idField, NOTHING, pathField } from "./define";

const DIALOGUE = ["prompt", "reply", "tool-call", "tool-result"];

/** Where the next file ends: at a boundary, or where the session stood when it was about to compact. */
async function endAfter(
  db: Reader,
  session: StoredSession,
  first: number,
  dueTo: number,
): Promise<number | null> {
  // What lies between a hook's file and the boundary that follows it goes into the next file.
  let spoken = false;
  for await (const events of replay(db, session, first)) {
    for (const { event, index } of events.filter((each) => each.index >= first && isItem(each.event))) {
      if (spoken && event.kind === "compaction" && !event.sidechain) return index;
      spoken ||= DIALOGUE.includes(event.kind);
      if (spoken && index + 1 === dueTo) return dueTo;
    }
  }
  return null;
}

async function isKept(db: Reader, { host }: Context, id: string): Promise<boolean> {
  return (await db.session.count({ where: { id, seat: { host, conversationsSince: { not: null } } } })) > 0;
}

async function save(
  tx: Tx,
  sessionId: string,
  update: Partial<Omit<Conversation, "paths">>,
): Promise<Conversation> {
  return tx.conversation.upsert({
    where: { sessionId },
    create: { ...update, sessionId, paths: [] },
    update,
  });
}

export const listOwedConversations = defineLinkOperation({
  name: "conversations",
  summary: "The machine's sessions that may be owed a file in their seat's conversations folder.",
  input: NOTHING,
  output: z.object({ sessionIds: z.array(z.string()) }),
  async run({ store, host }) {
    const db = store.read;
    const seats = await db.seat.findMany({ where: { host, conversationsSince: { not: null } } });
    const sessionIds: string[] = [];
    for (const { id: seatId, conversationsSince } of seats) {
      const sessions = await db.session.findMany({
        where: { seatId, role: "main", lastActivityAt: { gte: conversationsSince ?? undefined } },
        select: { id: true, _count: { select: { compactions: true } } },
      });
      const rows = await db.conversation.findMany({
        where: { sessionId: { in: sessions.map(({ id }) => id) } },
      });
      for (const { id, _count } of sessions) {
        const known = rows.find(({ sessionId }) => sessionId === id);
        if (_count.compactions !== (known?.compactions ?? 0) || known?.dueTo !== known?.answered)
          sessionIds.push(id);
      }
    }
    return { sessionIds };
  },
});

export const nextConversation = defineLinkOperation({
  name: "conversation",
  summary: "The next file that a session is owed. Null when it has them all.",
  input: z.strictObject({ sessionId: idField }),
  output: z.object({
    file: z.object({ seat: z.string(), name: z.string(), text: z.string(), end: z.number() }).nullable(),
  }),
  async run(ctx, { sessionId }) {
    const db = ctx.store.read;
    const compactions = await db.compaction.count({ where: { sessionId } });
    const known = await db.conversation.findUnique({ where: { sessionId } });
    const session = (await isKept(db, ctx, sessionId)) && (await findStored(db, { id: sessionId }));
    if (!session) return { file: null };
    const first = known?.writtenTo ?? 0;
    const end = await endAfter(db, session, first, known?.dueTo ?? 0);
    if (end === null) {
      await ctx.store.write((tx) => save(tx, sessionId, { compactions, answered: known?.dueTo }));
      return { file: null };
    }
    let text = sessionHeading(session);
    for await (const piece of itemsAsMarkdown(db, session, first, end)) text += piece;
    const number = String(fromJson<string[]>(known?.paths ?? []).length + 1).padStart(3, "0");
    return { file: { seat: session.seat.name, name: `${sessionSlug(session)}-${number}.md`, text, end } };
  },
});

export const noteConversation = defineLinkOperation({
  name: "conversation-done",
  summary: "The machine has written a session's file. Saying it again changes nothing.",
  input: z.strictObject({ sessionId: idField, end: z.int32().min(1), path: pathField }),
  output: NOTHING,
  run: (ctx, { sessionId, end, path }) =>
    ctx.store.write(async (tx) => {
      if (!(await isKept(tx, ctx, sessionId))) return {};
      const known = await save(tx, sessionId, {});
      if (end <= known.writtenTo) return {};
      // A purge removes these files from the server's disk, so no request may name one.
      const paths = toJson([...fromJson<string[]>(known.paths), ctx.caller.kind === "system" ? path : ""]);
      await tx.conversation.update({ where: { sessionId }, data: { writtenTo: end, paths } });
      return {};
    }),
});
