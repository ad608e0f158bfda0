import { NOTHING_LOST } from "@/lib/collector/portions";
import { type Snapshot, takeSnapshot } from "@/lib/collector/snapshot";
import type { Runtime } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import type { Tx } from "@/lib/db/types";
import { noProblems, type Problems } from "@/lib/transcripts/problems";
import { backupKindOf } from "./detect";
import { type BackupKind, backupKindSchema } from "./views";

/** A backup's file, and how far it has been read. */
export interface Bookmark {
  path: string;
  file: Snapshot;
  kind: BackupKind;
  offset: number;
  problems: Problems;
  finished: boolean;
}

/** Null for a file that is no part of a backup. */
export async function findBookmark({ store, host }: Runtime, path: string): Promise<Bookmark | null> {
  const row = await store.read.neoFile.findUnique({ where: { host_path: { host, path } } });
  if (row) {
    const cursor = { offset: Number(row.cursor), fingerprint: row.fingerprint };
    const progress = { cursor, stamp: row.stamp, missing: false, lost: NOTHING_LOST };
    const file = await takeSnapshot(path, progress);
    const finished = row.stamp === file.stamp;
    const kind = backupKindSchema.parse(row.kind);
    // A graph's messages and their edges lie far apart, so it is only ever read whole.
    if (file.continues(progress) && (finished || kind !== "graph"))
      return {
        path,
        file,
        kind,
        finished,
        offset: cursor.offset,
        problems: fromJson<Problems>(row.problems),
      };
  }
  const kind = await backupKindOf(path);
  if (!kind) return null;
  return {
    path,
    file: await takeSnapshot(path, null),
    kind,
    finished: false,
    offset: 0,
    problems: noProblems(),
  };
}

export async function saveBookmark(tx: Tx, { host }: Runtime, bookmark: Bookmark): Promise<void> {
  const { path, file, kind, offset, problems, finished } = bookmark;
  const data = {
    ...{ kind, problems },
    cursor: offset,
    fingerprint: file.fingerprint(offset),
    stamp: finished ? file.stamp : null,
    modifiedAt: new Date(file.modifiedAt),
  };
  await tx.neoFile.upsert({
    where: { host_path: { host, path } },
    create: { host, path, ...data },
    update: data,
  });
}

export async function isLatest({ store }: Runtime, { kind, file }: Bookmark): Promise<boolean> {
  return (
    (await store.read.neoFile.count({ where: { kind, modifiedAt: { gt: new Date(file.modifiedAt) } } })) === 0
  );
}
