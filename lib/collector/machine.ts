import { setMaxListeners } from "node:events";
import type { Carrier } from "@/lib/courier/carrier";
import { createCourier } from "@/lib/courier/courier";
import { carryingOrders } from "@/lib/courier/orders";
import { startingAgents } from "@/lib/delegation/start/serve";
import { keepingConversations } from "@/lib/export/conversation-files";
import { type Duty, keepDuty } from "@/lib/link/duty";
import { replayingHooks } from "@/lib/link/hook-reports";
import type { Send } from "@/lib/link/remote/wire";
import { keepingWorkFiles } from "@/lib/work-files/keep";
import { createCheckoutReporter } from "./checkouts";
import { type Following, type FollowingParts, followFolders } from "./following";
import { createMapReporter } from "./load-maps";

const REPORTS_PACE_MS = 2000;

export interface MachineParts extends FollowingParts {
  /** Reaches the server as this machine's hooks do. */
  asHook: Send;
  carriers?: ReadonlyMap<string, Carrier>;
}

export interface Collecting extends Pick<Following, "status" | "behindSince"> {
  /** After the signal, once all that was under way has ended. */
  ended: Promise<unknown>;
}

/** All that a collector does on an agent's machine, whether or not the server is on it too. */
export async function collectOn(parts: MachineParts, signal: AbortSignal): Promise<Collecting> {
  const { machine, bell, asHook, carriers } = parts;
  // Each duty listens for it.
  setMaxListeners(0, signal);
  const following = await followFolders(parts);
  const reports = { on: ["seat", "transcript", "local-settings"], paceMs: REPORTS_PACE_MS } as const;
  const duties: Duty[] = [
    ...following.duties,
    { ...reports, what: "report checkouts", run: createCheckoutReporter(machine, signal) },
    { ...reports, what: "report load maps", run: createMapReporter(machine) },
    carryingOrders(machine, createCourier(machine, carriers)),
    startingAgents(machine),
    keepingWorkFiles(machine),
    keepingConversations(machine),
    replayingHooks(machine.env, asHook, signal),
  ];
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve)).then(following.stop);
  const ended = Promise.all([stopped, ...duties.map((duty) => keepDuty(duty, bell, signal))]);
  return { status: following.status, behindSince: following.behindSince, ended };
}
