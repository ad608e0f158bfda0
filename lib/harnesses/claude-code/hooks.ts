import type { Env } from "@/lib/core/context";
import { paneNamedBy } from "@/lib/hooks/client/pane";
import { COMMON_EVENTS, type HookDialect, momentIn, type Rewake, type Whereabouts } from "../hook-dialect";
import { attendedProcess, configFolder, processRecord, stateIn } from "./process";

const EVENTS = { ...COMMON_EVENTS, PostToolUseFailure: "tool" } as const;
const NOTIFICATIONS = {
  permission_prompt: "permission",
  elicitation_dialog: "permission",
  idle_prompt: "idle",
} as const;

function whereabouts(env: Env): Whereabouts {
  const pid = attendedProcess(env);
  if (pid === undefined) return { routes: [] };
  const tmux = paneNamedBy(env);
  return { routes: tmux ? ["tmux"] : [], pid, tmux, harnessHome: configFolder(env) };
}

export const rewake: Rewake = {
  // A wake uses its waiter up, and the turn may end without a Stop: so each prompt starts one too.
  events: ["SessionStart", "UserPromptSubmit", "Stop"],
  handler: {
    asyncRewake: true,
    // In seconds: 23 days, just short of the longest that a JavaScript timer can run.
    timeout: 2_000_000,
    // Without it the wake is presented as a hook's error.
    rewakeMessage: "From Watchbill:",
    rewakeSummary: "Woken by Watchbill",
  },
  processOf: attendedProcess,
  stateOf: (env, pid) => stateIn(processRecord(configFolder(env), pid)),
};

export const claudeCodeHooks: HookDialect = {
  events: [...Object.keys(EVENTS), "Notification"],
  momentOf: ({ hook_event_name: event, notification_type: type }) =>
    event === "Notification" ? momentIn(NOTIFICATIONS, type) : momentIn(EVENTS, event),
  ownEnvironment: true,
  startFolderVariable: "CLAUDE_PROJECT_DIR",
  whereabouts,
  rewake,
};
