import { COMMON_EVENTS, type HookDialect, momentIn } from "../hook-dialect";
import { whereabouts } from "./whereabouts";

export const codexHooks: HookDialect = {
  events: Object.keys(COMMON_EVENTS),
  momentOf: (payload) => momentIn(COMMON_EVENTS, payload.hook_event_name),
  // Terminal sessions share a daemon, whose environment is that of whichever started it.
  ownEnvironment: false,
  whereabouts,
};
