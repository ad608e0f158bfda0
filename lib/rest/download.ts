import { Readable } from "node:stream";
import type { Download } from "@/lib/core/download";

/** RFC 6266: a plain name for old clients, and the real one percent-encoded. */
function attachment(filename: string): string {
  const encoded = encodeURIComponent(filename.toWellFormed()).replace(
    /['()*]/g,
    (odd) => `%${odd.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${filename.replace(/[^\w.-]/g, "_")}"; filename*=UTF-8''${encoded}`;
}

export function respondWithDownload({ mediaType, filename, body }: Download): Response {
  const content =
    Symbol.asyncIterator in body
      ? (Readable.toWeb(Readable.from(body, { objectMode: false })) as ReadableStream)
      : body;
  return new Response(content, {
    headers: {
      "content-type": mediaType,
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
      // An agent wrote it. Opened in a tab, it can run and load nothing; the styles are those of the browser's viewer.
      "content-security-policy":
        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox",
      ...(filename && { "content-disposition": attachment(filename) }),
    },
  });
}
