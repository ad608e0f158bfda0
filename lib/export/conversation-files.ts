import { createWriteStream, existsSync, linkSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Watch } from "@/lib/changes/alarm";
import type { Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { fromJson, toJson } from "@/lib/db/json";
import type { Conversation, Reader } from "@/lib/db/types";
import { findStored, type StoredSession } from "@/lib/ingest/stored";
import { isItem } from "@/lib/transcripts/items";
import { replay } from "@/lib/transcripts/replay";
import { conversationsFolder } from "./conversations";
import { itemsAsMarkdown, sessionHeading, sessionSlug } from "./session";

const REST_MS = 60_000;
const DIALOGUE = ["prompt", "reply", "tool-call", "tool-result"];

/** Where each file that is owed ends: at a boundary, or where the session stood when it was about to compact. */
async function endsAfter(
  db: Reader,
  session: StoredSession,
  first: number,
  dueTo: number,
): Promise<number[]> {
  const ends: number[] = [];
  let spoken = false;
  const close = (index: number): void => {
    // What lies between a hook's file and the boundary that follows it goes into the next file.
    if (spoken) ends.push(index);
    spoken = false;
  };
  for await (const events of replay(db, session, first)) {
    for (const { event, index } of events.filter((each) => each.index >= first && isItem(each.event))) {
      if (event.kind === "compaction" && !event.sidechain) close(index);
      spoken ||= DIALOGUE.includes(event.kind);
      if (index + 1 === dueTo) close(dueTo);
    }
  }
  return ends;
}

/** Whole or not at all, and never in place of another. */
async function writeNew(wanted: string, text: AsyncIterable<string>): Promise<string> {
  mkdirSync(dirname(wanted), { recursive: true, mode: 0o700 });
  const draft = `${wanted}.${process.pid}.part`;
  try {
    await pipeline(text, createWriteStream(draft, { mode: 0o600 }));
    let path = wanted;
    for (let copy = 2; existsSync(path); copy++) path = wanted.replace(/\.md$/, `-${copy}.md`);
    linkSync(draft, path);
    return path;
  } finally {
    rmSync(draft, { force: true });
  }
}

async function writeOwed(
  runtime: Runtime,
  sessionId: string,
  known: Conversation | undefined,
  compactions: number,
): Promise<void> {
  const db = runtime.store.read;
  const session = await findStored(db, { id: sessionId });
  if (!session) return;
  const save = async (update: Partial<Omit<Conversation, "paths">>, paths: string[]): Promise<void> => {
    const data = { ...update, paths: toJson(paths) };
    await runtime.store.write((tx) =>
      tx.conversation.upsert({ where: { sessionId }, create: { ...data, sessionId }, update: data }),
    );
  };
  async function* textOf(stored: StoredSession, first: number, end: number): AsyncGenerator<string> {
    yield sessionHeading(stored);
    yield* itemsAsMarkdown(db, stored, first, end);
  }
  const paths = known ? fromJson<string[]>(known.paths) : [];
  let writtenTo = known?.writtenTo ?? 0;
  for (const end of await endsAfter(db, session, writtenTo, known?.dueTo ?? 0)) {
    const name = `${sessionSlug(session)}-${String(paths.length + 1).padStart(3, "0")}.md`;
    paths.push(
      await writeNew(
        join(conversationsFolder(runtime, session.seat.name), name),
        textOf(session, writtenTo, end),
      ),
    );
    writtenTo = end;
    await save({ writtenTo }, paths);
  }
  await save({ compactions, answered: known?.dueTo }, paths);
}

/** For the seats of this machine that keep them. */
export async function writeConversations(runtime: Runtime): Promise<void> {
  const db = runtime.store.read;
  const seats = await db.seat.findMany({ where: { host: runtime.host, conversationsSince: { not: null } } });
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
      if (_count.compactions === (known?.compactions ?? 0) && known?.dueTo === known?.answered) continue;
      await writeOwed(runtime, id, known, _count.compactions).catch((error: unknown) =>
        log.warn({ err: error, session: id }, "cannot write a conversation's file"),
      );
    }
  }
}

export function keepingConversations(runtime: Runtime): Watch {
  return {
    what: "keep conversations",
    concerns: ({ topic }) => topic === "transcript",
    run: () => writeConversations(runtime).then(() => REST_MS),
  };
}
