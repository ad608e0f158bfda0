import type { Reply } from "./rest";

export type FailMode =
  /** Answers 503. */
  | "down"
  /** Drops the connection. */
  | "unreachable"
  /** Never answers. */
  | "slow"
  /** Answers 200 with a web page, like a proxy. */
  | "garbled"
  /** The hourly limit: REST 403, GraphQL 200 with `RATE_LIMITED`; nothing remaining. */
  | "rate-limited"
  /** REST 429, GraphQL 200 with `RATE_LIMIT` while calls remain. */
  | "rate-limited-variant"
  /** A secondary limit: 403 with `retry-after`. */
  | "secondary-limit"
  /** A secondary limit that only its message reveals. */
  | "secondary-limit-unmarked"
  /** Refuses these refs (`owner/name#12`) or whole repositories. */
  | { deny: string | string[] }
  /** Answers 502, as GitHub does after ten seconds, to a query with more parts than this. */
  | { timeoutAbove: number }
  | { redirectTo: string }
  /** Gives this answer to everything. */
  | { reply: Reply }
  | null;

export function failureReply(
  mode: FailMode,
  path: string,
  query: string | null,
  resetAt: Date,
): Reply | null {
  const reset = { "x-ratelimit-reset": String(Math.floor(resetAt.getTime() / 1000)) };
  const spent = { ...reset, "x-ratelimit-remaining": "0" };
  const message = "API rate limit exceeded.";
  const secondary = { message: "You have exceeded a secondary rate limit. Please wait a few minutes." };
  switch (mode) {
    case "down":
      return { status: 503, body: { message: "Service Unavailable" } };
    case "garbled":
      return { status: 200, body: "<html>Sign in to this network</html>" };
    case "rate-limited":
      return query
        ? { status: 200, headers: spent, body: { errors: [{ type: "RATE_LIMITED", message }] } }
        : { status: 403, headers: spent, body: { message } };
    case "rate-limited-variant":
      return query
        ? { status: 200, headers: reset, body: { errors: [{ type: "RATE_LIMIT", message }] } }
        : { status: 429, headers: spent, body: { message } };
    case "secondary-limit":
      return { status: 403, headers: { "retry-after": "120" }, body: secondary };
    case "secondary-limit-unmarked":
      return { status: 403, body: secondary };
  }
  if (!mode || typeof mode === "string") return null;
  if ("reply" in mode) return mode.reply;
  if ("redirectTo" in mode) return { status: 307, headers: { location: mode.redirectTo + path }, body: {} };
  if ("timeoutAbove" in mode && (query?.match(/repository\(/g)?.length ?? 0) > mode.timeoutAbove) {
    return { status: 502, body: { message: "We couldn't respond to your request in time." } };
  }
  return null;
}
