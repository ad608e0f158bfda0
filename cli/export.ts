import { type FileHandle, open, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { locateServer } from "@/lib/client/connection";
import { download } from "@/lib/client/exchange";
import { messageOf } from "@/lib/core/errors";
import { exportSession } from "@/lib/export/session";
import { wantsServer, withStore } from "./with-store";

interface ExportOptions {
  format?: string;
  output?: string;
  json?: boolean;
}

type Content = Uint8Array | AsyncIterable<string | Uint8Array>;

function createFile(path: string): Promise<FileHandle> {
  return open(path, "wx", 0o600).catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code === "EEXIST" ? "it exists. Remove it, or name another" : messageOf(cause);
    throw new Error(`Cannot write ${path}: ${why}.`, { cause });
  });
}

async function deliver(content: Content, { output, json }: ExportOptions): Promise<void> {
  if (!output) return pipeline(Readable.from(content), process.stdout, { end: false });
  const path = resolve(output);
  const file = (await createFile(path)).createWriteStream();
  await pipeline(Readable.from(content), file).catch(async (error: unknown) => {
    await rm(path, { force: true });
    throw error;
  });
  console.log(json ? JSON.stringify({ path, bytes: file.bytesWritten }, null, 2) : `Wrote ${path}`);
}

export async function runExport(id: string, options: ExportOptions): Promise<void> {
  const asRecords = options.output ? options.output.endsWith(".jsonl") : options.json;
  const format = options.format ?? (asRecords ? "jsonl" : "markdown");
  if (wantsServer(process.env)) {
    const path = `/api/v1/sessions/${encodeURIComponent(id)}/export?${new URLSearchParams({ format })}`;
    return deliver(await download(locateServer(process.env, "script"), path), options);
  }
  return withStore(async (ctx) => deliver((await exportSession.invoke(ctx, { id, format })).body, options));
}
