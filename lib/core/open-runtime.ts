import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { join } from "node:path";
import { describeLocation, locateDatabase } from "@/lib/db/location";
import { openStore } from "@/lib/db/open";
import { loadRules } from "@/lib/privacy/rules/store";
import type { Env, Runtime } from "./context";
import { readOrCreate, watchbillHome } from "./home";

export interface OpenedRuntime {
  runtime: Runtime;
  /** Where the store is, fit to print. */
  database: string;
  migrations: string[];
}

export async function openRuntime(env: Env): Promise<OpenedRuntime> {
  const home = watchbillHome(env);
  const location = locateDatabase(env.WATCHBILL_DATABASE_URL, home);
  const { store, applied } = await openStore(location);
  const secret = readOrCreate(join(home, "secret"), () => randomBytes(32).toString("base64url"));
  // Kept from the first start: a laptop's hostname changes with its network, and its seats must not.
  const host = readOrCreate(join(home, "host"), hostname);
  await loadRules({ home, store });
  return {
    runtime: { store, env, home, host, secret, now: () => new Date() },
    database: describeLocation(location),
    migrations: applied,
  };
}
