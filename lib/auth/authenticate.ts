import { recordDenial } from "@/lib/audit/record";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Caller } from "./caller";
import { narrowToSeat } from "./seat-headers";
import { callerOfCookie } from "./session-cookie";
import { bearerToken, callerOfToken } from "./token-caller";

/** A browser attaches the cookie to any site's requests, another port's included. */
function mayUseCookie(headers: Headers, method: string): boolean {
  const origin = headers.get("origin");
  if (origin !== null) return URL.parse(origin)?.host === headers.get("host")?.toLowerCase();
  return method === "GET" || method === "HEAD" || headers.get("sec-fetch-site") === "same-origin";
}

/** Looks the credential up on every request, so that a revocation or a new role takes effect at once. */
export async function authenticate(
  runtime: Runtime,
  headers: Headers,
  method: string = "GET",
): Promise<Caller> {
  const token = bearerToken(headers);
  if (token) return narrowToSeat(runtime, await callerOfToken(runtime, token), headers);

  const caller = await callerOfCookie(runtime, headers);
  if (caller.kind === "anonymous" || mayUseCookie(headers, method)) return caller;
  const reason = "The sign-in cookie works only from Watchbill's own pages. A script sends a token instead.";
  await recordDenial({ ...runtime, caller }, "cookie.use", reason);
  throw new WatchbillError("forbidden", reason);
}
