import { z } from "zod";
import type { Destination } from "@/lib/collector/feed";
import { fileOfSource } from "@/lib/collector/parts";
import { type Progress, progressSchema } from "@/lib/ingest/batch";
import { keep, readKept } from "../kept";
import type { Inventory } from "../server/files";
import { progressAfter } from "./entry";

const keptSchema = z.array(z.tuple([z.string(), progressSchema]));

/**
 * The archive, with its cursors remembered. That saves a request for each batch, and tells an outage where to go on
 * from. One that is out of date does no harm: the server takes no batch that does not follow its own.
 */
export interface Cursors extends Destination {
  known: ReadonlyMap<string, Progress>;
  adopt(sources: Inventory["sources"]): void;
  /** The server is to be asked about this file before anything more is sent. */
  doubt(file: string): void;
  save(): void;
}

export function rememberCursors(archive: Destination, path: string): Cursors {
  const known = new Map(readKept(path, keptSchema));
  const doubted = new Set<string>();
  let changed = false;

  function note(source: string, progress: Progress | null): void {
    if (progress) known.set(source, progress);
    else known.delete(source);
    doubted.delete(source);
    changed = true;
  }

  return {
    known,
    async progress(source) {
      if (doubted.has(source)) note(source, await archive.progress(source));
      return known.get(source) ?? null;
    },
    async send(batch) {
      const receipt = await archive.send(batch);
      if (receipt.taken) note(batch.path, progressAfter(batch));
      else doubted.add(batch.path);
      return receipt;
    },
    adopt(sources) {
      known.clear();
      doubted.clear();
      changed = true;
      for (const source of sources) note(source.path, source.progress);
    },
    doubt(file) {
      const sources = known.has(file) ? [] : [...known.keys()].filter((one) => fileOfSource(one) === file);
      for (const source of [file, ...sources]) doubted.add(source);
    },
    save() {
      if (changed) keep(path, [...known]);
      changed = false;
    },
  };
}
