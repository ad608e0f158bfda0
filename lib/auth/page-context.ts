import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import type { Context } from "@/lib/core/context";
import { sharedRuntime } from "@/lib/core/shared-runtime";
import { PATH_HEADER } from "@/lib/server/request-facts";
import { hasRole } from "./permissions";
import { callerOfCookie } from "./session-cookie";
import { needsSetup } from "./setup";

/** For pages that anyone may open. A layout and its page share one look-up. */
export const visitorContext = cache(async (): Promise<Context> => {
  // Read first: it tells Next not to render the page at build time, when there is no runtime.
  const requestHeaders = await headers();
  const runtime = sharedRuntime();
  return { ...runtime, caller: await callerOfCookie(runtime, requestHeaders) };
});

/** The signed-in person's context. Anybody else is sent to sign in, and comes back afterwards. */
export async function pageContext(): Promise<Context> {
  const ctx = await visitorContext();
  if (ctx.caller.kind === "person") return ctx;
  if (await needsSetup(ctx)) redirect("/setup");
  const next = (await headers()).get(PATH_HEADER) ?? "/";
  redirect(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
}

export async function adminPageContext(): Promise<Context> {
  const ctx = await pageContext();
  if (!hasRole(ctx.caller, "admin")) redirect("/settings/account");
  return ctx;
}
