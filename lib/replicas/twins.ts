import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Runtime } from "@/lib/core/context";
import { hasReplicas } from "@/lib/db/servers";
import { runFolder } from "@/lib/delegation/start/process";
import { sessionsFolder } from "@/lib/hooks/client/session-files";
import type { Answered, Call } from "@/lib/link/link";

const ASIDE_REST_MS = 60_000;

/**
 * Replicas on one machine report under one name, but the way to a session and a started agent's process are known
 * in one home only. A collector that lacks them would report them lost, so it leaves them to the other.
 */
export function leavingToTwins(runtime: Runtime, call: Call): Call {
  const { env, home, store } = runtime;

  async function orders(): Promise<Answered<"orders">> {
    const aside = !existsSync(sessionsFolder(env)) && (await hasReplicas(store.read));
    return aside ? { orders: [], restMs: ASIDE_REST_MS } : call("orders", {});
  }

  async function ownStarts(starts: Answered<"starts">): Promise<Answered<"starts">> {
    const running = starts.running.filter(({ id }) => existsSync(join(runFolder(home, id), "pid")));
    return running.length < starts.running.length && (await hasReplicas(store.read))
      ? { ...starts, running }
      : starts;
  }

  return (async (name, input) => {
    if (name === "orders") return orders();
    const answer = await call(name, input);
    return name === "starts" ? ownStarts(answer as Answered<"starts">) : answer;
  }) as Call;
}
