import type { Caller } from "@/lib/auth/caller";
import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";

/** Whom a token stands for, as GET /me says. */
export type Holder = Pick<Caller, "kind" | "name">;

export const MACHINE_TOKEN_FIX =
  "Create a machine's token under Settings, Tokens, and give it as WATCHBILL_TOKEN.";

/** Why a token of this kind cannot serve the harness's hooks, or null if it can. */
export function tokenObjection({ kind }: Holder, harness: string): string | null {
  if (kind === "machine" || (kind === "seat" && HOOK_DIALECTS.get(harness)?.ownEnvironment)) return null;
  return `This is a ${kind}'s token, which the hooks of ${harness} cannot use.`;
}
