import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runOnChanges } from "@/lib/changes/alarm";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { writePrivateFile } from "@/lib/core/home";
import { log } from "@/lib/core/log";
import type { Message, WorkFile } from "@/lib/db/types";
import { keptUntil, workFileText } from "./content";
import { offerFolder, offerOf } from "./folder";
import { workFilePath } from "./paths";

const BATCH = 100;
const REST_MS = 30_000;
const RETRY_MS = 30_000;
const OUR_NAME = /^[0-9a-f-]{36}\.md/;

interface Outcome {
  row: WorkFile;
  /** Null once the file is gone. */
  next: Pick<WorkFile, "path" | "dueAt"> | null;
}

const folderOf = ({ home }: Runtime): string => join(home, "work");

function bringUpToDate(folder: string, message: Message, now: Date): Outcome["next"] {
  const path = workFilePath(folder, message.id);
  const dueAt = keptUntil(message, now);
  try {
    if (dueAt) writePrivateFile(path, workFileText(message));
    else if (existsSync(path)) rmSync(path);
    return dueAt && { path, dueAt };
  } catch (error) {
    log.warn({ err: error, path }, "cannot write or remove a work file");
    return { path: null, dueAt: new Date(now.getTime() + RETRY_MS) };
  }
}

function record(runtime: Runtime, outcomes: readonly Outcome[]): Promise<void> {
  return runtime.store.write(async (tx) => {
    for (const { row, next } of outcomes) {
      // A retraction that came meanwhile keeps its row due.
      const where = { host: row.host, messageSeq: row.messageSeq };
      if (!next) await tx.workFile.deleteMany({ where });
      else {
        const message = next.path ? { retractedAt: null } : undefined;
        await tx.workFile.updateMany({ where: { ...where, message }, data: next });
      }
    }
    const tried = outcomes.flatMap(({ next }) => next ?? []);
    const folder = tried.some(({ path }) => path) ? folderOf(runtime) : null;
    if (tried.length > 0 && (await offerOf(tx, runtime.host))?.folder !== folder) {
      await offerFolder(tx, runtime, folder);
    }
    if (outcomes.some(({ row, next }) => row.path !== (next?.path ?? null))) {
      await recordChange(tx, runtime, "mail");
    }
  });
}

/** Writes and removes what is due on this machine. Returns whether more may be. */
export async function tendWorkFiles(runtime: Runtime): Promise<boolean> {
  const now = runtime.now();
  const due = await runtime.store.read.workFile.findMany({
    where: { host: runtime.host, dueAt: { lte: now } },
    include: { message: true },
    take: BATCH,
  });
  const outcomes = due.map((row) => ({ row, next: bringUpToDate(folderOf(runtime), row.message, now) }));
  if (outcomes.length > 0) await record(runtime, outcomes);
  return due.length === BATCH;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => OUR_NAME.test(name));
  } catch {
    // Not made yet. Any other fault shows when a file is written.
    return [];
  }
}

/** Since the last run the folder may have been emptied or moved, or the database replaced. */
async function takeStock(runtime: Runtime): Promise<void> {
  const { host, store } = runtime;
  const folder = folderOf(runtime);
  const strays = new Set(namesIn(folder).map((name) => join(folder, name)));
  const rows = await store.read.workFile.findMany({ where: { host } });
  const missing = rows.filter(({ path }) => !strays.delete(path ?? ""));
  for (const path of strays) rmSync(path, { force: true });
  await store.write(async (tx) => {
    for (const { messageSeq } of missing) {
      await tx.workFile.updateMany({ where: { host, messageSeq }, data: { dueAt: runtime.now() } });
    }
    await offerFolder(tx, runtime, folder);
  });
}

/** The collector's part, until the signal. */
export async function keepWorkFiles(runtime: Runtime, signal: AbortSignal): Promise<void> {
  let stocked = false;
  async function run(): Promise<number> {
    if (!stocked) await takeStock(runtime);
    stocked = true;
    return (await tendWorkFiles(runtime)) ? 0 : REST_MS;
  }
  const watch = {
    what: "keep work files",
    concerns: ({ topic }: { topic: string }) => topic === "mail",
    run,
  };
  await runOnChanges(runtime.store, watch, signal);
  await runtime.store
    .write((tx) => offerFolder(tx, runtime, null))
    .catch((error: unknown) => log.warn({ err: error }, "cannot withdraw the folder for work files"));
}
