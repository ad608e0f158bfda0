import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream as NodeStream } from "node:stream/web";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { isWatchbillError } from "@/lib/core/errors";
import { readyJsonOf } from "@/lib/core/ready-json";
import { isWholeJson } from "@/lib/rest/respond";
import { discardRest, isStillSending } from "./inbound";
import { ADDRESS_HEADER } from "./request-facts";

const COMPRESS_FROM_BYTES = 8 * 1024;

/**
 * A compressed length tells an eavesdropper whether a guess is in the answer. So no write's answer is compressed,
 * since only those hold credentials, and nothing that another site's page asked for.
 */
export function mayCompress({ method, headers }: Pick<IncomingMessage, "method" | "headers">): boolean {
  return (
    method === "GET" &&
    /(?:^|,)\s*gzip\s*(?:$|,|;\s*q=(?:1|0\.0*[1-9]))/i.test(String(headers["accept-encoding"])) &&
    (headers["sec-fetch-site"] ?? "same-origin") === "same-origin" &&
    !/^(?:::1$|(?:::ffff:)?127\.)/.test(String(headers[ADDRESS_HEADER]))
  );
}

/** The whole answer goes out at once, also to a client that is still sending. */
export function sendWhole(
  outgoing: ServerResponse,
  status: number,
  headers: OutgoingHttpHeaders,
  body: Buffer,
): void {
  outgoing.writeHead(status, { ...headers, "content-length": body.length });
  if (!isStillSending(outgoing.req)) {
    outgoing.end(body);
    return;
  }
  outgoing.flushHeaders();
  outgoing.write(body);
  void discardRest(outgoing.req).then(() => outgoing.end());
}

export async function sendResponse(outgoing: ServerResponse, response: Response): Promise<void> {
  const { status, body } = response;
  outgoing.setHeaders(response.headers);
  if (isWholeJson(response)) {
    const json = readyJsonOf(response) ?? Buffer.from(await response.arrayBuffer());
    if (json.length < COMPRESS_FROM_BYTES || !mayCompress(outgoing.req))
      return sendWhole(outgoing, status, {}, json);
    const packed = await promisify(gzip)(json, { level: 3 });
    return sendWhole(outgoing, status, { "content-encoding": "gzip", vary: "accept-encoding" }, packed);
  }
  outgoing.statusCode = status;
  if (!body || outgoing.req.method === "HEAD") {
    outgoing.end();
    return body?.cancel();
  }
  await pipeline(Readable.fromWeb(body as NodeStream), outgoing).catch((error: unknown) => {
    const clientLeft = (error as NodeJS.ErrnoException).code === "ERR_STREAM_PREMATURE_CLOSE";
    if (!clientLeft && !(isWatchbillError(error) && error.code === "unauthenticated")) throw error;
  });
}
