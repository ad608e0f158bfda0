import type { Runtime } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import { freeIds, insertEntries, SOURCE, type WordIndex } from "@/lib/db/search/entries";
import { archivedAmong, dequeue, queued } from "@/lib/db/search/queue";
import { sqlOf } from "@/lib/db/sql";
import type { Memory, Message, Tx } from "@/lib/db/types";
import { facet, indexedWords } from "../text/words";
import { MAX_INDEXED, withinLimit } from "./parts";

const AT_ONCE = 100;

/**
 * `turn` is one whose transcript is indexed too. A note with a thought has two entries, `shared` without it and
 * `whole` with it, so that the thought cannot even make a candidate for those who may not read it.
 */
export type MemoryPart = "turn" | "note" | "shared" | "whole";

interface Draft {
  index: WordIndex;
  source: number;
  ref: number;
  at: Date;
  part: string;
  words: string;
}

export function memoryText(
  memory: Pick<Memory, "prompt" | "response" | "thought" | "files">,
  part: string,
): string {
  const texts = [memory.prompt, memory.response, part === "whole" ? memory.thought : ""];
  return withinLimit(
    [...texts, ...fromJson<string[]>(memory.files)].filter(Boolean).join(" · "),
    MAX_INDEXED,
  );
}

export function mailText({ subject, body }: Pick<Message, "subject" | "body">): string {
  return withinLimit(`${subject} · ${body}`, MAX_INDEXED);
}

async function memoryDrafts(tx: Tx, seqs: number[]): Promise<Draft[]> {
  const memories = await tx.memory.findMany({ where: { seq: { in: seqs } }, orderBy: { seq: "asc" } });
  const archived = await archivedAmong(sqlOf(tx), [
    ...new Set(memories.flatMap(({ sessionId }) => sessionId ?? [])),
  ]);
  return memories.flatMap((memory) => {
    const { seq, at, seatId, projectId, sessionId } = memory;
    const turn = memory.kind === "turn" && archived.has(sessionId ?? "");
    const parts: MemoryPart[] = turn ? ["turn"] : memory.thought ? ["shared", "whole"] : ["note"];
    const facets = [
      facet("part", turn ? "turn" : "note"),
      facet("shelf", seatId),
      facet("project", projectId),
      facet("session", sessionId ?? ""),
    ].join(" ");
    return parts.map((part): Draft => {
      const words = `${indexedWords(memoryText(memory, part))} ${facets}`;
      return { index: "SearchMemory", source: SOURCE.memory, ref: seq, at, part, words };
    });
  });
}

async function mailDrafts(tx: Tx, seqs: number[]): Promise<Draft[]> {
  const messages = await tx.message.findMany({
    where: { seq: { in: seqs }, retractedAt: null },
    select: { seq: true, sentAt: true, subject: true, body: true },
    orderBy: { seq: "asc" },
  });
  return messages.map((message) => {
    const words = `${indexedWords(mailText(message))} ${facet("part", "mail")}`;
    return {
      index: "SearchMail",
      source: SOURCE.mail,
      ref: message.seq,
      at: message.sentAt,
      part: "mail",
      words,
    };
  });
}

async function indexSome(tx: Tx): Promise<boolean> {
  const sql = sqlOf(tx);
  const rows = await queued(sql, AT_ONCE);
  const refs = (source: number): number[] =>
    rows.filter((row) => row.source === source).map(({ ref }) => ref);
  const drafts = [
    ...(await memoryDrafts(tx, refs(SOURCE.memory))),
    ...(await mailDrafts(tx, refs(SOURCE.mail))),
  ];
  const times = drafts.map(({ at }) => Math.max(0, at.getTime()));
  const ids = await freeIds(sql, times);
  const unplaced = {
    item: null,
    tool: null,
    digest: null,
    record: null,
    block: null,
    start: null,
    bytes: null,
  };
  const entries = drafts.map(({ index, words, source, ref, part }, n) => {
    const id = ids[n] ?? 0;
    return { index, words, entry: { id, shift: id - (times[n] ?? 0), source, ref, part, ...unplaced } };
  });
  await insertEntries(sql, entries);
  await dequeue(sql, rows);
  return (await queued(sql, 1)).length === 0;
}

/** Indexes some of the memories and mail that triggers have queued. True when none is left. */
export async function indexQueued({ store }: Runtime): Promise<boolean> {
  return (await queued(sqlOf(store.read), 1)).length === 0 || store.write(indexSome);
}
