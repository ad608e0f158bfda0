import { hash } from "node:crypto";
import { join, resolve } from "node:path";
import type { Env } from "@/lib/core/context";
import { watchbillHome } from "@/lib/core/home";

/** Where the plugin of the gateway with that state folder takes orders. It stays the same when the gateway restarts. */
export function orderSocket(env: Env, stateFolder: string): string {
  return join(watchbillHome(env), `openclaw-${hash("sha256", resolve(stateFolder)).slice(0, 8)}.sock`);
}
