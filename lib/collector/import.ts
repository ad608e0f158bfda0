import { setImmediate as breathe } from "node:timers/promises";
import type { Context } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import { type Stats, statsOf, type Tracker } from "@/lib/health/tracker";
import type { BackupFile } from "@/lib/neo/feed";
import { detectFile } from "@/lib/transcripts/detect";
import type { Problems } from "@/lib/transcripts/problems";
import { excludesFolder, refusalOf } from "./exclusion";
import { type Destination, UNFINISHED } from "./feed";
import { feedPath, type PathOptions, type PathOutcome } from "./feed-path";
import { fileAt } from "./files";
import { type ImportQueue, openImportQueue, type Skipped } from "./import-queue";
import { createLocator } from "./opening";
import { ownStore } from "./own-store";
import { fileOfSource } from "./parts";

export interface ImportedFile {
  path: string;
  harness: string;
  seat: string;
  /** The harness's id. */
  session: string;
  role: string;
  /** Records that the archive did not hold yet. */
  added: number;
  /** Of the whole session. */
  stats: Stats;
  problems: Problems;
}

export interface ImportReport {
  skipped: Skipped[];
  backups: (BackupFile & { path: string })[];
  imported: ImportedFile[];
}

/** One entry of the report. `again`: an earlier file held the same session. */
export type Finding =
  | { list: "skipped"; entry: Skipped }
  | { list: "backups"; entry: ImportReport["backups"][number] }
  | { list: "imported"; entry: ImportedFile; again: boolean };

export interface ImportProgress {
  files: number;
  bytes: number;
  filesDone: number;
  bytesDone: number;
}

/** Stops between two batches when the caller has stopped waiting. */
export async function readToEnd(ctx: Context, path: string, options: PathOptions): Promise<PathOutcome> {
  const refusal = fileAt(path) ? null : await detectFile(path);
  if (refusal && !refusal.harness) return { state: "skipped", reason: refusal.reason, settled: true };
  const feed = feedPath(ctx, path, options);
  for (;;) {
    await breathe();
    const { done, value } = await (ctx.signal?.aborted ? feed.return(UNFINISHED) : feed.next());
    if (done) return value;
  }
}

async function describe(ctx: Context, files: { path: string; added: number }[]): Promise<ImportedFile[]> {
  const facts = { harness: true, externalId: true, role: true, tracker: true };
  const sources = await ctx.store.read.source.findMany({
    where: { host: ctx.host, path: { in: files.map(({ path }) => path) } },
    include: { session: { select: { ...facts, seat: { select: { name: true } } } } },
  });
  return files.flatMap(({ path, added }) => {
    const source = sources.find((one) => one.path === path);
    if (!source) return [];
    const { harness, seat, externalId: session, role, tracker } = source.session;
    const { torn, oversize, unknown, undecodable } = fromJson<Problems>(source.problems);
    return {
      ...{ path: fileOfSource(path), harness, seat: seat.name, session, role, added },
      stats: statsOf(fromJson<Tracker>(tracker)),
      problems: { torn, oversize, unknown, undecodable },
    };
  });
}

async function* readAll(
  ctx: Context,
  queue: ImportQueue,
  onProgress: (progress: ImportProgress) => void,
): AsyncGenerator<Finding> {
  const progress = { ...(await queue.totals()), filesDone: 0, bytesDone: 0 };
  const locate = createLocator();
  const store = ownStore(ctx);
  const excludes = (folder: string): boolean => excludesFolder(ctx.env, folder);
  for await (const { path, size } of queue.due()) {
    // A compressed file's offsets run past its size.
    const onOffset = (offset: number): void =>
      onProgress({ ...progress, bytesDone: progress.bytesDone + Math.min(offset, size) });
    const send: Destination["send"] = (batch) =>
      store.send(batch).finally(() => onOffset(batch.cursor.offset));
    onOffset(0);
    const outcome =
      (await refusalOf(ctx.env, path)) ??
      (await readToEnd(ctx, path, { locate, excludes, live: false, to: { ...store, send }, onOffset }));
    if (outcome.state === "skipped") yield { list: "skipped", entry: { path, reason: outcome.reason } };
    if (outcome.state === "backup") yield { list: "backups", entry: { path, ...outcome.backup } };
    if (outcome.state === "read")
      for (const part of outcome.parts ?? [{ path, added: outcome.added }])
        await queue.noteArchived(part.path, part.added);
    if (ctx.signal?.aborted) return;
    progress.filesDone++;
    progress.bytesDone += size;
  }
}

/**
 * Archives files and folders once, until `ctx.signal` is aborted. It opens the paths it is given, so no request
 * may reach it.
 */
export async function* importEach(
  ctx: Context,
  paths: readonly string[],
  onProgress: (progress: ImportProgress) => void = () => {},
): AsyncGenerator<Finding> {
  const queue = openImportQueue(ctx);
  try {
    for (const path of paths) for await (const entry of queue.add(path)) yield { list: "skipped", entry };
    yield* readAll(ctx, queue, onProgress);
    // Described last, when each sub-agent has found its parent's seat.
    for await (const page of queue.archived())
      for (const entry of await describe(ctx, page))
        yield { list: "imported", entry, again: await queue.hasMet(`${entry.harness} ${entry.session}`) };
  } finally {
    queue.close();
  }
}

/** The same, with the whole report held in memory. */
export async function importPaths(ctx: Context, paths: readonly string[]): Promise<ImportReport> {
  const report: ImportReport = { imported: [], backups: [], skipped: [] };
  for await (const { list, entry } of importEach(ctx, paths))
    (report[list] as Finding["entry"][]).push(entry);
  return report;
}
