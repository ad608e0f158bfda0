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

/** Whom the credential stands for. It is looked up each time, so a revocation or a new role takes effect at once. */
export function holderOf(runtime: Runtime, headers: Headers): Promise<Caller> {
  const token = bearerToken(headers);
  return token ? callerOfToken(runtime, token) : callerOfCookie(runtime, headers);
}

/** The caller is the holder, or the seat for which a machine speaks. */
export async function identify(
  runtime: Runtime,
  headers: Headers,
  method: string = "GET",
): Promise<{ holder: Caller; caller: Caller }> {
  const holder = await holderOf(runtime, headers);
  if (holder.kind !== "person") return { holder, caller: await narrowToSeat(runtime, holder, headers) };
  if (mayUseCookie(headers, method)) return { holder, caller: holder };
  const reason = "The sign-in cookie works only from Watchbill's own pages. A script sends a token instead.";
  await recordDenial({ ...runtime, caller: holder }, "cookie.use", reason);
  throw new WatchbillError("forbidden", reason);
}

export async function authenticate(runtime: Runtime, headers: Headers, method?: string): Promise<Caller> {
  return (await identify(runtime, headers, method)).caller;
}
