import type { JsonObject } from "@/lib/core/json";
import type { Starter } from "../starter";
import { SUBAGENT_TOOL } from "./constants";

export const geminiStarter: Starter = {
  subagentTool: SUBAGENT_TOOL,
  program: "gemini",
  // Input that is no terminal makes it headless. It then refuses a folder that its user has not trusted.
  args: ["--output-format", "stream-json"],
  variables: {
    own: /^GEMINI_(?:CLI$|CLI_IDE_|CLI_NO_RELAUNCH$|CLI_TRUST_WORKSPACE$|SESSION_ID$|PROJECT_DIR$|PLANS_DIR$|CWD$)/,
    settings: /^GEMINI_(?:API_KEY|CLI_HOME)$/,
  },
  sessionIdIn: (event) => event.type === "init" && event.session_id,
  faultIn: (event) => event.type === "result" && (event.error as JsonObject | undefined)?.message,
  resumeCommand: (sessionId) => `gemini --resume ${sessionId}`,
};
