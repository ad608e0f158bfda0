import { hash } from "node:crypto";
import { basename, resolve } from "node:path";
import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context, Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { sqlOf } from "@/lib/db/sql";
import { readTogether } from "@/lib/db/together";
import { silentMachines } from "@/lib/machines/silence";
import { statOf } from "./files";
import { harnessHomes } from "./homes";
import { asPrefix } from "./listing";
import { readOffers } from "./offers";
import { type CollectorStatus, readStatus } from "./status";
import { type SourcesView, sourcesViewSchema } from "./views";
import { requireWatchable } from "./watchable";

const SKIPPED_SHOWN = 50;

type KnownFolder = Pick<SourcesView["folders"][number], "id" | "host" | "label" | "path" | "watched">;

const idOf = (name: string): string => hash("sha256", name).slice(0, 16);

/** Asked before every batch, so those that start together share the query. */
const readWatched = readTogether(async (db, hosts: string[]) => {
  const rows = await sqlOf(db).all<{ host: string; path: string }>(
    `SELECT "host", "path" FROM "WatchedFolder" ORDER BY "path"`,
  );
  return hosts.map((host) => rows.filter((row) => row.host === host).map(({ path }) => path));
});

export async function watchedPaths({ store, host }: Runtime): Promise<string[]> {
  return readWatched(store.read, host);
}

/** The harness homes that exist here, then the other watched folders. Finding them lists and reads nothing. */
async function ownFolders(runtime: Runtime): Promise<KnownFolder[]> {
  const watched = await watchedPaths(runtime);
  const homes = harnessHomes(runtime.env).filter(
    ({ path }) => watched.includes(path) || statOf(path)?.isDirectory(),
  );
  return [...new Set([...homes.map(({ path }) => path), ...watched])].map((path) => ({
    id: idOf(path),
    host: runtime.host,
    label: homes.find((home) => home.path === path)?.harness.label ?? (basename(path) || path),
    path,
    watched: watched.includes(path),
  }));
}

/** The server's own, then those that other machines offer. */
async function knownFolders(runtime: Runtime): Promise<KnownFolder[]> {
  const folders = await ownFolders(runtime);
  for (const [host, offer] of await readOffers(runtime.store.read)) {
    if (host === runtime.host) continue;
    const watched = await watchedPaths({ ...runtime, host });
    for (const { path, label } of offer)
      folders.push({ id: idOf(`${host}\0${path}`), host, label, path, watched: watched.includes(path) });
  }
  return folders;
}

async function sourcesView(runtime: Runtime): Promise<SourcesView> {
  const db = runtime.store.read;
  const known = await knownFolders(runtime);
  const statuses = new Map<string, CollectorStatus>();
  for (const host of new Set([runtime.host, ...known.map((folder) => folder.host)]))
    statuses.set(host, await readStatus({ ...runtime, host }));
  const folders = known.map(async (folder) => ({
    ...folder,
    transcripts: await db.session.count({
      where: { sources: { some: { host: folder.host, path: { startsWith: asPrefix(folder.path) } } } },
    }),
    error: (folder.watched && statuses.get(folder.host)?.errors[folder.path]) || null,
  }));
  const where = { host: { in: [...statuses.keys()] } };
  const silent = await silentMachines(runtime);
  return {
    host: runtime.host,
    folders: await Promise.all(folders),
    backlog: [...statuses].reduce((sum, [host, { backlog }]) => sum + (silent.has(host) ? 0 : backlog), 0),
    skipped: await db.skippedFile.findMany({
      where,
      orderBy: [{ at: "desc" }, { path: "asc" }],
      take: SKIPPED_SHOWN,
      select: { host: true, path: true, reason: true },
    }),
    skippedTotal: await db.skippedFile.count({ where }),
  };
}

/** False when it already was as asked. */
export function setWatched(ctx: Context, path: string, watched: boolean): Promise<boolean> {
  const where = { host: ctx.host, path };
  return ctx.store.write(async (tx) => {
    if ((await tx.watchedFolder.count({ where })) > 0 === watched) return false;
    if (watched) await tx.watchedFolder.create({ data: { ...where, addedAt: ctx.now() } });
    else await tx.watchedFolder.deleteMany({ where });
    await recordAudit(tx, ctx, watched ? "sources.watch" : "sources.unwatch", path, `on ${ctx.host}`);
    await recordChange(tx, ctx, "sources");
    return true;
  });
}

async function switchFolder(ctx: Context, id: string, watched: boolean): Promise<SourcesView> {
  const folder = (await knownFolders(ctx)).find((known) => known.id === id);
  if (!folder) {
    throw new WatchbillError(
      "not_found",
      "No folder has that id. Take one from GET /sources, or start with `watchbill serve --watch FOLDER`.",
    );
  }
  await setWatched({ ...ctx, host: folder.host }, folder.path, watched);
  return sourcesView(ctx);
}

/** For paths typed on the server's own command line. One bad path and none is watched. */
export async function watchFolders(ctx: Context, paths: readonly string[]): Promise<void> {
  requireWatchable(paths);
  for (const path of paths) await setWatched(ctx, resolve(path), true);
}

const folderId = z.strictObject({
  id: z.string().min(1).max(100).describe("From GET /sources. Never a path."),
});

export const listSources = defineOperation({
  name: "sources.list",
  summary:
    "The harness folders on the server's machine and those that others offer, the backlog, and the files that were skipped.",
  allow: ["admin"],
  input: z.strictObject({}),
  output: sourcesViewSchema,
  run: sourcesView,
});

export const watchFolder = defineOperation({
  name: "sources.watch",
  summary: "Start reading a folder that the server found, or that a machine offers.",
  allow: ["admin"],
  input: folderId,
  output: sourcesViewSchema,
  run: (ctx, { id }) => switchFolder(ctx, id, true),
});

export const unwatchFolder = defineOperation({
  name: "sources.unwatch",
  summary: "Stop reading a folder. What was archived from it stays.",
  allow: ["admin"],
  input: folderId,
  output: sourcesViewSchema,
  run: (ctx, { id }) => switchFolder(ctx, id, false),
});
