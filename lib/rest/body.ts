import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { messageOf, WatchbillError } from "@/lib/core/errors";
import { LIMITS, sizeInWords } from "@/lib/limits/limits";
import { nestsDeeperThan } from "@/lib/limits/nesting";
import { readAtMost } from "@/lib/limits/read-at-most";

export function bodyTooLarge(limit: number, when: string = ""): WatchbillError {
  return new WatchbillError(
    "too_large",
    `The request body is over ${sizeInWords(limit)}${when}. Send less in each request.`,
  );
}

export async function readBody(request: Request, limit: number): Promise<Buffer<ArrayBuffer>> {
  const announced = Number(request.headers.get("content-length"));
  const body =
    announced > limit ? null : await readAtMost(request.body?.values({ preventCancel: true }) ?? null, limit);
  if (body) return body;
  throw bodyTooLarge(limit);
}

/** The limit holds before and after unpacking. */
async function readDecoded(request: Request, limit: number): Promise<Buffer> {
  const encoding = request.headers.get("content-encoding")?.trim().toLowerCase() || "identity";
  if (encoding === "identity") return readBody(request, limit);
  if (encoding !== "gzip")
    throw new WatchbillError("invalid_input", "Send the body as it is, or with Content-Encoding: gzip.");
  const packed = await readBody(request, limit);
  return promisify(gunzip)(packed, { maxOutputLength: limit }).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "ERR_BUFFER_TOO_LARGE") throw bodyTooLarge(limit, " once it is unpacked");
    throw new WatchbillError("invalid_input", "The request body is not the gzip that it claims.", { cause });
  });
}

/** An empty body is an empty object. */
export async function readJsonBody(
  request: Request,
  limit: number = LIMITS.bodyBytes.json,
): Promise<unknown> {
  const text = new TextDecoder().decode(await readDecoded(request, limit));
  if (nestsDeeperThan(text, LIMITS.nesting.body))
    throw new WatchbillError(
      "too_large",
      `The request body nests more than ${LIMITS.nesting.body} levels deep.`,
    );
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch (cause) {
    throw new WatchbillError("invalid_input", `The request body is not JSON: ${messageOf(cause)}`, { cause });
  }
}
