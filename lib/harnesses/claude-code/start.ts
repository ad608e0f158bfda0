import type { Starter } from "../starter";

export const claudeCodeStarter: Starter = {
  subagentTool: "the Agent tool",
  program: "claude",
  // Not `--bg`: that session must leave the checkout for a new worktree, and gets its daemon's environment.
  args: ["--print", "--verbose", "--output-format", "stream-json"],
  variables: {
    own: /^(?:CLAUDE|AI_AGENT$)/,
    settings:
      /^CLAUDE_(?:CONFIG_DIR$|CODE_(?:OAUTH_TOKEN$|TMPDIR$|GIT_BASH_PATH$|SKIP_\w+_AUTH$|USE_|DISABLE_|CLIENT_|MAX_))/,
  },
  sessionIdIn: (event) => event.subtype === "init" && event.session_id,
  faultIn: (event) => event.type === "result" && event.is_error === true && event.result,
  resumeCommand: (sessionId) => `claude --resume ${sessionId}`,
};
