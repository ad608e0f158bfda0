import { type ErrorCode, WatchbillError } from "@/lib/core/errors";

function pauseIn(retryAfter: string | null): number {
  if (!retryAfter) return 0;
  const ms = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Math.max(ms || 0, 0);
}

/** An answer came, and it was not the one expected. */
export class Refused extends WatchbillError {
  readonly status: number;
  /** From its Retry-After header, else 0. */
  readonly retryAfterMs: number;

  constructor(code: ErrorCode, message: string, { status, headers }: Response) {
    super(code, message);
    this.status = status;
    this.retryAfterMs = pauseIn(headers.get("retry-after"));
  }
}
