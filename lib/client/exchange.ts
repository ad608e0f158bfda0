import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { z } from "zod";
import { ERROR_CODES, WatchbillError } from "@/lib/core/errors";
import { CLOCK_HEADER } from "./clock-header";
import type { Connection } from "./connection";
import { Refused } from "./refused";
import { tlsFault } from "./unreachable";

export interface Call {
  method: "GET" | "POST" | "PATCH";
  path: string;
  headers?: Record<string, string>;
  body?: object;
  timeoutMs: number;
  signal?: AbortSignal;
}

const refusalSchema = z.object({
  error: z.object({ code: z.enum(ERROR_CODES).catch("internal"), message: z.string() }),
});

function noServerAt(url: string, cause: unknown): string {
  const fault = tlsFault(cause);
  if (fault) return `${url} ${fault}.`;
  return `No Watchbill server answered at ${url}. Start it with \`watchbill serve\`, or set WATCHBILL_URL.`;
}

async function send({ url, token }: Connection, call: Call): Promise<{ response: Response; text: string }> {
  const { method, path, headers, body, timeoutMs } = call;
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(url + path, {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        [CLOCK_HEADER]: String(Date.now()),
        ...(body && { "content-type": "application/json" }),
        ...headers,
      },
      body: body && JSON.stringify(body),
      signal: call.signal ? AbortSignal.any([signal, call.signal]) : signal,
    });
    return { response, text: await response.text() };
  } catch (cause) {
    const message = signal.aborted
      ? `${url} did not answer within ${timeoutMs / 1000} seconds. The request may still have been carried out, so check before repeating it.`
      : noServerAt(url, cause);
    throw new WatchbillError("unavailable", message, { cause });
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function strangersAnswer(url: string, status: number): string {
  return status === 413
    ? `A proxy at ${url} refused the request as too large (413). Raise its limit on bodies.`
    : `${url} answered ${status}, but not as Watchbill does. Check WATCHBILL_URL.`;
}

function refusalIn({ url }: Connection, response: Response, body: unknown): WatchbillError {
  const refusal = refusalSchema.safeParse(body).data?.error;
  return new Refused(
    refusal?.code ?? "unavailable",
    refusal?.message ?? strangersAnswer(url, response.status),
    response,
  );
}

/** One call to the server. Anything but an answer of the expected shape is thrown as a coded error. */
export async function exchange<T>(server: Connection, call: Call, expected: z.ZodType<T>): Promise<T> {
  const { response, text } = await send(server, call);
  const body = parseJson(text);
  const answer = expected.safeParse(body);
  if (response.ok && answer.success) return answer.data;

  throw refusalIn(server, response, body);
}

/** For a file, which may take any time once it has begun. */
export async function download(server: Connection, path: string): Promise<AsyncIterable<Uint8Array>> {
  const headers = { authorization: `Bearer ${server.token}` };
  const response = await fetch(server.url + path, { headers }).catch((cause: unknown) => {
    throw new WatchbillError("unavailable", noServerAt(server.url, cause), { cause });
  });
  if (response.ok && response.body && response.headers.has("content-disposition"))
    return Readable.fromWeb(response.body as ReadableStream);
  throw refusalIn(server, response, parseJson(await response.text()));
}
