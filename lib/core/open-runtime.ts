import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { join } from "node:path";
import { describeLocation, locateDatabase } from "@/lib/db/location";
import { openStore } from "@/lib/db/open";
import { loadRules } from "@/lib/privacy/rules/store";
import type { Env, Runtime } from "./context";
import { WatchbillError } from "./errors";
import { readOrCreate, watchbillHome } from "./home";

export interface OpenedRuntime {
  runtime: Runtime;
  /** Where the store is, fit to print. */
  database: string;
  migrations: string[];
}

const SHORTEST_SECRET = 32;

function givenSecret(env: Env): string | null {
  const secret = env.WATCHBILL_SECRET?.trim() || null;
  if (secret === null || secret.length >= SHORTEST_SECRET) return secret;
  throw new WatchbillError(
    "invalid_input",
    `WATCHBILL_SECRET must have at least ${SHORTEST_SECRET} characters. Make one with \`openssl rand -base64 32\`.`,
  );
}

export async function openRuntime(env: Env): Promise<OpenedRuntime> {
  const home = watchbillHome(env);
  const location = locateDatabase(env.WATCHBILL_DATABASE_URL, home);
  const given = givenSecret(env);
  const { store, applied } = await openStore(location);
  const secret = given ?? readOrCreate(join(home, "secret"), () => randomBytes(32).toString("base64url"));
  // Kept from the first start: a laptop's hostname changes with its network, and its seats must not.
  const host = readOrCreate(join(home, "host"), hostname);
  await loadRules({ home, store });
  return {
    runtime: { store, env, home, host, secret, now: () => new Date() },
    database: describeLocation(location),
    migrations: applied,
  };
}
