import type { Env } from "@/lib/core/context";
import type { Reach } from "@/lib/hooks/client/reach";
import type { Order, Outcome } from "@/lib/wake/protocol";

/** Takes one order to one session of a harness. `env` is the collector's own, and holds secrets. */
export type Carrier = (order: Order, reach: Reach, env: Env) => Promise<Outcome>;
