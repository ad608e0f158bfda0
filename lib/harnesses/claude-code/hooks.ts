import { COMMON_EVENTS, type HookDialect, momentIn } from "../hook-dialect";

const EVENTS = { ...COMMON_EVENTS, PostToolUseFailure: "tool" } as const;
const NOTIFICATIONS = {
  permission_prompt: "permission",
  elicitation_dialog: "permission",
  idle_prompt: "idle",
} as const;

export const claudeCodeHooks: HookDialect = {
  events: [...Object.keys(EVENTS), "Notification"],
  momentOf: ({ hook_event_name: event, notification_type: type }) =>
    event === "Notification" ? momentIn(NOTIFICATIONS, type) : momentIn(EVENTS, event),
  ownEnvironment: true,
  startFolderVariable: "CLAUDE_PROJECT_DIR",
};
