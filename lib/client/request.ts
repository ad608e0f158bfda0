import { z } from "zod";
import type { Connection } from "./connection";
import { type Call, exchange } from "./exchange";

const TIMEOUT_MS = 30_000;

/** Calls a REST route. `path` is below /api/v1. */
export function request<T>(
  server: Connection,
  method: Call["method"],
  path: string,
  body?: object,
  timeoutMs: number = TIMEOUT_MS,
  signal?: AbortSignal,
): Promise<T> {
  const anyJson = z.custom<T>((answer) => answer !== undefined);
  return exchange(server, { method, path: `/api/v1${path}`, body, timeoutMs, signal }, anyJson);
}
