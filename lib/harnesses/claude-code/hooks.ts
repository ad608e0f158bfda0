import type { Env } from "@/lib/core/context";
import { paneNamedBy } from "@/lib/hooks/client/pane";
import { COMMON_EVENTS, type HookDialect, momentIn, type Whereabouts } from "../hook-dialect";
import { attendedProcess, configFolder } from "./process";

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

export const claudeCodeHooks: HookDialect = {
  events: [...Object.keys(EVENTS), "Notification"],
  momentOf: ({ hook_event_name: event, notification_type: type }) =>
    event === "Notification" ? momentIn(NOTIFICATIONS, type) : momentIn(EVENTS, event),
  ownEnvironment: true,
  startFolderVariable: "CLAUDE_PROJECT_DIR",
  whereabouts,
};
