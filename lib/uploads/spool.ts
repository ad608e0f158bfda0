import { createHash } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, utimes } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Runtime } from "@/lib/core/context";
import { isWatchbillError, messageOf, WatchbillError } from "@/lib/core/errors";
import { MAX_UPLOAD_BYTES, TOO_LARGE } from "./views";

export interface Incoming {
  name: string;
  modifiedAt?: number;
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export interface Spooled {
  path: string;
  digest: string;
}

/** Begins the names of this process's uploads. Its id would not do, being the same in each container. */
const OWN = `file-${Math.round(performance.timeOrigin * 1000)}-`;

function spoolFolder({ home }: Runtime): string {
  return join(/* turbopackIgnore: true */ home, "uploads");
}

export function tooLarge(): WatchbillError {
  return new WatchbillError("too_large", `The file ${TOO_LARGE}`);
}

/** Removes what other servers were receiving when they were killed. Only while no other runs, which may share the home. */
export async function clearSpool(runtime: Runtime): Promise<void> {
  const folder = spoolFolder(runtime);
  for (const name of existsSync(folder) ? await readdir(folder) : []) {
    if (!name.startsWith(OWN))
      await rm(join(/* turbopackIgnore: true */ folder, name), { recursive: true, force: true });
  }
}

async function receive({ bytes }: Incoming, path: string): Promise<string> {
  const digest = createHash("sha256");
  async function* counted(): AsyncGenerator<Uint8Array> {
    let size = 0;
    for await (const chunk of bytes) {
      size += chunk.length;
      if (size > MAX_UPLOAD_BYTES) throw tooLarge();
      digest.update(chunk);
      yield chunk;
    }
  }
  await pipeline(counted, createWriteStream(path, { mode: 0o600 })).catch((cause: unknown) => {
    if (isWatchbillError(cause)) throw cause;
    throw new WatchbillError(
      "unavailable",
      `The file did not arrive whole (${messageOf(cause)}). Send it again.`,
      { cause },
    );
  });
  return digest.digest("hex");
}

/** Some formats cannot be read front to back, so the file is kept, for its owner's eyes, until `use` returns. */
export async function withSpooled<T>(
  runtime: Runtime,
  incoming: Incoming,
  use: (file: Spooled) => Promise<T>,
): Promise<T> {
  await mkdir(spoolFolder(runtime), { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(/* turbopackIgnore: true */ spoolFolder(runtime), OWN));
  try {
    // The date in its name is all that says which year a NanoClaw archive is from.
    const path = join(
      /* turbopackIgnore: true */ folder,
      `${/^\d{4}-\d\d-\d\d/.exec(incoming.name)?.[0] ?? ""}upload`,
    );
    const digest = await receive(incoming, path);
    const modified = new Date(Math.min(incoming.modifiedAt ?? Infinity, runtime.now().getTime()));
    await utimes(path, modified, modified);
    return await use({ path, digest });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
