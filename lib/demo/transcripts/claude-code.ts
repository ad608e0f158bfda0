import { randomUUID } from "node:crypto";
import { ANY_CHANGE, line, type SessionOptions, type TranscriptBuilder, UNCACHED } from "./builder";

export interface ClaudeBuilder extends TranscriptBuilder {
  toolCall(id: string, name: string, input: object, tokens?: number): string;
  toolResult(id: string, output: string, failed?: boolean): string;
  tool(name: string, input: object, output: string, failed?: boolean, tokens?: number): string;
  /** A prompt with pictures, each said to be a PNG file in base64. */
  showPictures(text: string, ...pictures: string[]): string;
  /** Applies to the records built after it. */
  switchBranch(branch: string): void;
  pullRequestLink(repo: string, prNumber: number): string;
}

const CONTINUED = "This session is being continued from a previous conversation.";

/** Claude Code's folder for a checkout's transcripts and memory, below its home. */
export function projectFolder(cwd: string): string {
  return `projects/${cwd.replace(/[^a-z0-9]/gi, "-")}`;
}

/** The default model compacts near 167,000 tokens. `agentId` makes it a sub-agent's file of `sessionId`. */
export function claudeSession(options: SessionOptions & { agentId?: string } = {}): ClaudeBuilder {
  const { sessionId = randomUUID(), cwd = "/home/dev/project", now = () => new Date(), agentId } = options;
  const { version = "2.1.36", model = "claude-sonnet-4-5-20250929" } = options;
  const state = { branch: options.branch ?? "main", tokens: 20_000, parentUuid: null as string | null };

  function record(type: string, fields: object): string {
    const { parentUuid, branch: gitBranch } = state;
    const uuid = randomUUID();
    state.parentUuid = uuid;
    const place = { isSidechain: Boolean(agentId), agentId, cwd, sessionId, version, gitBranch };
    return line({ parentUuid, ...place, type, ...fields, uuid, timestamp: now().toISOString() });
  }
  function assistant(block: object, stop: string, tokens: number = state.tokens): string {
    state.tokens = tokens;
    const { cached, output } = (options.spend ?? UNCACHED)(tokens);
    const usage = { input_tokens: tokens - cached, cache_read_input_tokens: cached, output_tokens: output };
    const message = { id: `msg_${randomUUID()}`, role: "assistant", model, content: [block], usage };
    return record("assistant", { message: { ...message, stop_reason: stop } });
  }
  const user = (content: unknown, fields: object = {}): string =>
    record("user", { message: { role: "user", content }, ...fields });
  const toolCall: ClaudeBuilder["toolCall"] = (id, name, input, tokens) =>
    assistant({ type: "tool_use", id, name, input }, "tool_use", tokens);
  const toolResult: ClaudeBuilder["toolResult"] = (id, output, failed = false) =>
    user([{ type: "tool_result", tool_use_id: id, content: output, is_error: failed }]);
  const tool: ClaudeBuilder["tool"] = (name, input, output, failed, tokens) => {
    const id = `toolu_${randomUUID()}`;
    return toolCall(id, name, input, tokens) + toolResult(id, output, failed);
  };

  const folder = `${projectFolder(cwd)}/${sessionId}`;
  return {
    ...{ sessionId, toolCall, toolResult, tool },
    relativePath: agentId ? `${folder}/subagents/agent-${agentId}.jsonl` : `${folder}.jsonl`,
    start: () => line({ type: "file-history-snapshot", messageId: randomUUID(), snapshot: {} }),
    loaded: (paths) =>
      record("attachment", { attachment: { type: "instructions", files: paths.map((path) => ({ path })) } }) +
      record("attachment", { attachment: { type: "session_context" } }),
    prompt: (text) => user(text),
    told: (text) =>
      record("attachment", { attachment: { type: "hook_additional_context", content: [text] } }),
    reply: (text, tokens) => assistant({ type: "text", text }, "end_turn", tokens),
    command: (command, { output = "done", failed, tokens } = {}) =>
      tool("Bash", { command }, output, failed, tokens),
    pending(command) {
      const id = `toolu_${randomUUID()}`;
      return { call: toolCall(id, "Bash", { command }), result: (output) => toolResult(id, output) };
    },
    read: (path, { output = "", failed, tokens } = {}) =>
      tool("Read", { file_path: path }, output, failed, tokens),
    edit: (path, { before, after } = ANY_CHANGE, tokens) =>
      tool("Edit", { file_path: path, old_string: before, new_string: after }, "Updated.", false, tokens),
    mcp: (name, input, { output = "{}", failed, tokens } = {}) =>
      tool(`mcp__watchbill__${name}`, input, output, failed, tokens),
    compaction(preTokens, trigger = "auto", summary) {
      state.parentUuid = null;
      const boundary = record("system", {
        subtype: "compact_boundary",
        compactMetadata: { trigger, preTokens },
      });
      return boundary + user(summary ? `${CONTINUED}\n\n${summary}` : CONTINUED, { isCompactSummary: true });
    },
    subagent(prompt, report) {
      const own = claudeSession({ ...options, sessionId, agentId: randomUUID().slice(0, 7) });
      return { own, call: tool("Agent", { description: "Take over the checkpoint", prompt }, report) };
    },
    showPictures: (text, ...pictures) =>
      user([
        { type: "text", text },
        ...pictures.map((data) => ({
          type: "image",
          source: { type: "base64", media_type: "image/png", data },
        })),
      ]),
    switchBranch(branch) {
      state.branch = branch;
    },
    pullRequestLink: (repo, prNumber) =>
      line({
        type: "pr-link",
        sessionId,
        prNumber,
        prUrl: `https://github.com/${repo}/pull/${prNumber}`,
        prRepository: repo,
        timestamp: now().toISOString(),
      }),
  };
}
