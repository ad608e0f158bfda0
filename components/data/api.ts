export class ApiError extends Error {
  /** 0 when the server did not answer. */
  readonly status: number;

  constructor(status: number, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** Calls a REST route with the browser's cookie. `path` is below /api/v1. */
export async function api<T>(
  method: Method,
  path: string,
  body?: unknown,
  headers?: Record<string, string>,
): Promise<T> {
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: { ...(body !== undefined && { "content-type": "application/json" }), ...headers },
    body: body === undefined ? undefined : JSON.stringify(body),
  }).catch((cause: unknown) => {
    throw new ApiError(0, "The server did not answer. Check that Watchbill is running.", { cause });
  });
  if (response.ok) return response.json();
  const refusal: { error?: { message?: string } } = await response.json().catch(() => ({}));
  throw new ApiError(
    response.status,
    refusal.error?.message ?? `The server answered ${response.status}. Check that Watchbill is running.`,
  );
}

export function withQuery(path: string, fields: Record<string, string | null | undefined>): string {
  const given = Object.entries(fields).filter((field): field is [string, string] => Boolean(field[1]));
  return given.length === 0 ? path : `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(given)}`;
}
