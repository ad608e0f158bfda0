import type { Context } from "@/lib/core/context";
import type { JsonObject } from "@/lib/core/json";
import { refreshRules } from "@/lib/privacy/rules/in-force";
import { readRecords } from "@/lib/transcripts/lines";
import { addProblems, type Problems } from "@/lib/transcripts/problems";
import { openGraph } from "./graph";
import { saveLetters } from "./mail";
import { saveMemories, saveSummaries } from "./memories";
import { partiesOf } from "./parties";
import { type Bookmark, isLatest, saveBookmark } from "./progress";
import type { Intake } from "./roster";
import { memoryOf, summaryOf } from "./rows";
import { type BackupKind, emptyTally, type Tally } from "./views";

/** Either ends a step. Most of a row's bytes are its embedding, which is dropped as soon as it is parsed. */
const STEP_ROWS = 200;
const STEP_BYTES = 4 * 1024 * 1024;

export interface BackupFile {
  kind: BackupKind;
  added: Tally;
  /** `unknown` counts the rows that lack what they need, such as a message without a sender. */
  problems: Problems;
}

interface Reading {
  bookmark: Bookmark;
  /** Nothing is writing to it, so a broken last line is counted instead of waited for. */
  still: boolean;
  write(work: (intake: Intake) => Promise<unknown>): Promise<void>;
  /** The same, and notes how far the file has been read. */
  commit(work?: (intake: Intake) => Promise<void>): Promise<void>;
}

/** Hands each row to `take`, and pauses after each step. A broken last line stays after the bookmark. */
async function* steps(
  { bookmark }: Reading,
  take: (row: JsonObject) => boolean | Promise<boolean>,
): AsyncGenerator<number> {
  const { path, file, offset: from } = bookmark;
  let [rows, start] = [0, from];
  for await (const { records, problems, end } of readRecords(path, { from, growing: !file.compressed })) {
    for (const { record } of records) if (!(await take(record))) problems.unknown++;
    bookmark.problems = addProblems(bookmark.problems, problems);
    bookmark.offset = end;
    rows += records.length;
    if (rows < STEP_ROWS && end - start < STEP_BYTES) continue;
    yield end;
    [rows, start] = [0, end];
  }
  yield bookmark.offset;
}

async function* feedRows<Row>(
  reading: Reading,
  read: (row: JsonObject) => Row | null,
  save: (intake: Intake, rows: Row[]) => Promise<void>,
): AsyncGenerator<number> {
  const rows: Row[] = [];
  const take = (record: JsonObject): boolean => {
    const row = read(record);
    if (row) rows.push(row);
    return row !== null;
  };
  for await (const offset of steps(reading, take)) {
    await reading.commit((intake) => save(intake, rows));
    rows.length = 0;
    yield offset;
  }
}

async function* feedGraph(reading: Reading, latest: boolean): AsyncGenerator<number> {
  const { bookmark, still, write } = reading;
  const graph = openGraph();
  try {
    // As progress, reading the file counts for one half and storing its mail for the other.
    for await (const offset of steps(reading, graph.add)) yield offset / 2;
    const total = await graph.count();
    let stored = 0;
    const { agents, humans } = graph;
    await write((intake) => partiesOf(intake, agents, humans));
    for await (const page of graph.letters(still && !bookmark.file.hasTextAfter(bookmark.offset))) {
      const letters = page.filter((letter) => letter !== null);
      bookmark.problems.unknown += page.length - letters.length;
      await write((intake) => saveLetters(intake, letters, { humans, latest }));
      stored += page.length;
      yield (bookmark.offset * (1 + stored / total)) / 2;
    }
  } finally {
    graph.close();
  }
}

/** Brings the store up to date with one file of a backup. Each step says how many of its bytes are dealt with. */
export async function* feedBackup(
  ctx: Context,
  bookmark: Bookmark,
  still: boolean,
): AsyncGenerator<number, BackupFile> {
  const { kind, file } = bookmark;
  const tally = emptyTally();
  const writtenAt = new Date(Math.min(file.modifiedAt, ctx.now().getTime()));
  const write: Reading["write"] = (work) =>
    ctx.store.write(async (tx) => {
      // Inside, so that a string that is being purged cannot come in behind the purge.
      await refreshRules(ctx.home);
      await work({ tx, ctx, tally, writtenAt });
    });
  const commit: Reading["commit"] = (work) =>
    write(async (intake) => {
      await work?.(intake);
      await saveBookmark(intake.tx, ctx, bookmark);
    });

  if (!bookmark.finished) {
    await refreshRules(ctx.home);
    const reading = { bookmark, still, write, commit };
    if (kind === "graph") yield* feedGraph(reading, await isLatest(ctx, bookmark));
    else if (kind === "memories") yield* feedRows(reading, memoryOf, saveMemories);
    else yield* feedRows(reading, summaryOf, saveSummaries);
    bookmark.finished = still;
    await commit();
  }
  const { problems, offset } = bookmark;
  return {
    kind,
    added: tally,
    problems: { ...problems, torn: problems.torn + Number(file.hasTextAfter(offset)) },
  };
}
