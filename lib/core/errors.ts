export const ERROR_CODES = [
  "invalid_input",
  "unauthenticated",
  "forbidden",
  "not_found",
  "conflict",
  "too_large",
  "rate_limited",
  "unavailable",
  "internal",
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

/** A failure a caller can act on. The message names the cause and, where there is one, the remedy. */
export class WatchbillError extends Error {
  override readonly name = "WatchbillError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Tested by name: the server, its routes and the collector each load their own copy of the class. */
export function isWatchbillError(error: unknown): error is WatchbillError {
  return error instanceof Error && error.name === "WatchbillError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
