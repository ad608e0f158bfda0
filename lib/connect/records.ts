import { join } from "node:path";
import { z } from "zod";
import type { Workspace } from "./edit/workspace";
import type { Place } from "./model";

const undoSchema = z.object({
  /** Of the text that taking Watchbill's parts out again gives, as long as nothing else changes. */
  hash: z.string(),
  /** From that text to the original: what tidying up cannot know, such as a list that was empty before. */
  splices: z.array(z.tuple([z.int(), z.int(), z.string()])),
  created: z.boolean(),
});
export type Undo = z.infer<typeof undoSchema>;

const connectionSchema = z.object({
  harness: z.string(),
  folder: z.string(),
  project: z.string().nullable(),
  /** The address, when it is not this machine's own server. */
  server: z.string().nullable(),
  /** `connect` started the watch on the harness's folder, so `disconnect` ends it. */
  watches: z.boolean(),
  files: z.array(z.string()),
});
export type ConnectionRecord = z.infer<typeof connectionSchema>;

const recordsSchema = z.object({
  connections: z.array(connectionSchema),
  undo: z.record(z.string(), undoSchema),
  /** Those that `connect` made. */
  folders: z.array(z.string()),
});
export type Records = z.infer<typeof recordsSchema>;

const pathIn = (home: string): string => join(home, "connections.json");

/** What `connect` has done on this machine. Without it `disconnect` still finds its parts by their content. */
export function readRecords(files: Workspace, home: string): Records {
  try {
    return recordsSchema.parse(JSON.parse(files.original(pathIn(home)).text));
  } catch {
    return { connections: [], undo: {}, folders: [] };
  }
}

export function writeRecords(files: Workspace, home: string, records: Records): void {
  if (records.connections.length === 0) files.delete(pathIn(home));
  else files.draft(pathIn(home)).text = `${JSON.stringify(records, null, 2)}\n`;
}

export function samePlace(a: Place, b: Place): boolean {
  return a.harness === b.harness && a.folder === b.folder && a.project === b.project;
}
