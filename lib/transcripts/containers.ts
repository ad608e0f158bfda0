import { statSync } from "node:fs";
import type { Contents } from "@/lib/harnesses/file-layout";
import { LAYOUTS } from "@/lib/harnesses/layout-registry";
import { findHarness } from "@/lib/harnesses/registry";
import type { Harness } from "@/lib/harnesses/types";
import { LIMITS, sizeInWords } from "@/lib/limits/limits";
import { compressionOf, readBytes, readHead } from "./lines/bytes";
import { encodingOf } from "./lines/encoding";

const HEAD_BYTES = 8192;

export type OpenContainer = Contents & { harness: Harness };

function decode(bytes: Buffer): string {
  // Trimming also drops a byte order mark.
  return encodingOf(bytes).decode(bytes, 0, bytes.length).trimStart();
}

export async function headOf(path: string): Promise<string> {
  return decode(await readHead(path, compressionOf(path), HEAD_BYTES));
}

async function wholeText(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readBytes(path, compressionOf(path), 0)) {
    size += chunk.length;
    if (size > LIMITS.documentBytes)
      throw new Error(
        `It is one document of more than ${sizeInWords(LIMITS.documentBytes)}, which is the limit.`,
      );
    chunks.push(Buffer.from(chunk));
  }
  return decode(Buffer.concat(chunks));
}

/** Null for a file that is records, one a line, or no transcript at all. The caller closes it. */
export async function openContainer(path: string): Promise<OpenContainer | null> {
  const head = await headOf(path);
  for (const [id, { containers }] of LAYOUTS) {
    for (const container of containers) {
      if (!container.mayBe(head)) continue;
      const harness = findHarness(id);
      const contents = await container.open({
        path,
        modifiedAt: statSync(path).mtimeMs,
        text: () => wholeText(path),
      });
      if (harness && contents) return { ...contents, harness };
    }
  }
  return null;
}
