import { resolve } from "node:path";
import type { Context } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import { type Stats, statsOf, type Tracker } from "@/lib/health/tracker";
import { detectFile } from "@/lib/transcripts/detect";
import type { Problems } from "@/lib/transcripts/problems";
import { type FileOutcome, feedFile } from "./feed";
import { fileAt, statOf, whyUnreadable } from "./files";
import { createLister, type Folder, type Lister, topFolder } from "./listing";
import { createLocator, type Locator } from "./opening";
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
  imported: ImportedFile[];
  /** `reason` follows the path. */
  skipped: { path: string; reason: string }[];
}

function filesBelow(folder: Folder, list: Lister, report: ImportReport): string[] {
  try {
    const { files, folders } = list(folder);
    return [...files, ...folders.flatMap((inner) => filesBelow(inner, list, report))];
  } catch (error) {
    report.skipped.push({ path: folder.path, reason: `cannot be listed. ${whyUnreadable(error)}` });
    return [];
  }
}

/** Oldest first, which puts a session before its forks. */
function filesOf(paths: readonly string[], list: Lister, report: ImportReport): string[] {
  const files = paths.flatMap((path) => {
    if (!statOf(path)?.isDirectory()) return [path];
    const found = filesBelow(topFolder(path), list, report);
    if (found.length === 0) report.skipped.push({ path, reason: "holds no transcript files." });
    return found;
  });
  const dated = [...new Set(files)].map((path) => ({ path, at: statOf(path)?.mtimeMs ?? 0 }));
  return dated.sort((a, b) => a.at - b.at).map(({ path }) => path);
}

async function readToEnd(ctx: Context, path: string, locate: Locator): Promise<FileOutcome> {
  const refusal = fileAt(path) ? null : await detectFile(path);
  if (refusal && !refusal.harness) return { state: "skipped", reason: refusal.reason, settled: true };
  const feed = feedFile(ownStore(ctx), path, { locate, live: false });
  for (;;) {
    const { done, value } = await feed.next();
    if (done) return value;
  }
}

async function describe(ctx: Context, path: string, added: number): Promise<ImportedFile> {
  const { session, ...source } = await ctx.store.read.source.findUniqueOrThrow({
    where: { host_path: { host: ctx.host, path } },
    include: { session: { include: { seat: { select: { name: true } } } } },
  });
  const { torn, oversize, unknown, undecodable } = fromJson<Problems>(source.problems);
  return {
    path: fileOfSource(path),
    harness: session.harness,
    seat: session.seat.name,
    session: session.externalId,
    role: session.role,
    added,
    stats: statsOf(fromJson<Tracker>(session.tracker)),
    problems: { torn, oversize, unknown, undecodable },
  };
}

/** Archives files and folders once. It opens the paths it is given, so no request may reach it. */
export async function importPaths(
  ctx: Context,
  paths: readonly string[],
  onProgress?: (done: number, total: number) => void,
): Promise<ImportReport> {
  const report: ImportReport = { imported: [], skipped: [] };
  const files = filesOf(
    paths.map((path) => resolve(path)),
    createLister(ctx),
    report,
  );
  const locate = createLocator();
  const read = new Map<string, number>();
  for (const [index, path] of files.entries()) {
    onProgress?.(index, files.length);
    const outcome = await readToEnd(ctx, path, locate);
    if (outcome.state === "read")
      for (const part of outcome.parts ?? [{ path, added: outcome.added }]) read.set(part.path, part.added);
    else if (outcome.state === "skipped") report.skipped.push({ path, reason: outcome.reason });
  }
  // Described last, when each sub-agent has found its parent's seat.
  for (const [path, added] of read) report.imported.push(await describe(ctx, path, added));
  return report;
}
