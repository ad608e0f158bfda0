import { z } from "zod";
import { ERROR_CODES, WatchbillError } from "@/lib/core/errors";
import type { Connection } from "./connection";

const TIMEOUT_MS = 30_000;

const refusalSchema = z.object({
  error: z.object({ code: z.enum(ERROR_CODES).catch("internal"), message: z.string() }),
});

/** Calls a REST route. `path` is below /api/v1. */
export async function request<T>(
  { url, token }: Connection,
  method: "GET" | "POST",
  path: string,
  body?: object,
  timeoutMs: number = TIMEOUT_MS,
): Promise<T> {
  const response = await fetch(`${url}/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${token}`, ...(body && { "content-type": "application/json" }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  }).catch((cause: unknown) => {
    throw new WatchbillError(
      "unavailable",
      `No Watchbill server answered at ${url}. Start it with \`watchbill serve\`, or set WATCHBILL_URL.`,
      { cause },
    );
  });
  const answer: unknown = await response.json().catch(() => undefined);
  if (response.ok && answer !== undefined) return answer as T;

  const refusal = refusalSchema.safeParse(answer).data?.error;
  throw refusal
    ? new WatchbillError(refusal.code, refusal.message)
    : new WatchbillError(
        "unavailable",
        `${url} answered ${response.status}, but not as Watchbill does. Check WATCHBILL_URL.`,
      );
}
