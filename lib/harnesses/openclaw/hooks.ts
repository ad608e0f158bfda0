import { existsSync } from "node:fs";
import { COMMON_EVENTS, type HookDialect, momentIn } from "../hook-dialect";
import { orderSocket } from "./order-socket";

/** OpenClaw runs no commands as hooks. Watchbill's plugin does, under Claude Code's names for the events. */
export const openclawHooks: HookDialect = {
  events: [],
  momentOf: (payload) => momentIn(COMMON_EVENTS, payload.hook_event_name),
  // One gateway runs every agent.
  ownEnvironment: false,
  whereabouts(env) {
    const harnessHome = env.OPENCLAW_STATE_DIR;
    const takesOrders = harnessHome && existsSync(orderSocket(env, harnessHome));
    return { routes: takesOrders ? ["openclaw-gateway"] : [], harnessHome };
  },
};
