import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";

export interface SessionOptions {
  sessionId?: string;
  cwd?: string;
  branch?: string;
  model?: string;
  /** Stamps each record. By default the real time, so that the session is live. */
  now?: () => Date;
}

/** Every method returns whole lines, each ending in a newline: join them, or append them to a file. */
export interface TranscriptBuilder {
  sessionId: string;
  /** Where the harness would keep the file, below its home. */
  relativePath: string;
  /** What the harness writes before the first prompt. */
  start(): string;
  prompt(text: string): string;
  /** A reply that ends the turn, with a context of `tokens`. */
  reply(text: string, tokens: number): string;
  /** A shell command and its result, in the middle of a turn. */
  command(command: string, result?: { output?: string; failed?: boolean; tokens?: number }): string;
  edit(path: string): string;
  compaction(tokensBefore: number, trigger?: "auto" | "manual"): string;
}

/** A PNG file of one pixel, in base64. */
export const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const line = (record: object) => `${JSON.stringify(record)}\n`;

export function appendTo(path: string, ...lines: string[]) {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, lines.join(""));
  return path;
}

/** The default model compacts near 167,000 tokens. `agentId` makes it a sub-agent's file of `sessionId`. */
export function claudeSession(options: SessionOptions & { agentId?: string } = {}) {
  const { sessionId = randomUUID(), cwd = "/home/dev/project", now = () => new Date(), agentId } = options;
  const state = { branch: options.branch ?? "main", tokens: 20_000, parentUuid: null as string | null };

  function record(type: string, fields: object) {
    const { parentUuid, branch: gitBranch } = state;
    const uuid = randomUUID();
    state.parentUuid = uuid;
    const place = { isSidechain: Boolean(agentId), agentId, cwd, sessionId, version: "2.1.36", gitBranch };
    return line({ parentUuid, ...place, type, ...fields, uuid, timestamp: now().toISOString() });
  }
  function assistant(block: object, stop: string, tokens = state.tokens) {
    state.tokens = tokens;
    const usage = { input_tokens: tokens, cache_read_input_tokens: 0, output_tokens: 50 };
    const model = options.model ?? "claude-sonnet-4-5-20250929";
    const message = { id: `msg_${randomUUID()}`, role: "assistant", model, content: [block], usage };
    return record("assistant", { message: { ...message, stop_reason: stop } });
  }
  const user = (content: unknown, fields: object = {}) =>
    record("user", { message: { role: "user", content }, ...fields });
  const toolCall = (id: string, name: string, input: object, tokens?: number) =>
    assistant({ type: "tool_use", id, name, input }, "tool_use", tokens);
  const toolResult = (id: string, output: string, failed = false) =>
    user([{ type: "tool_result", tool_use_id: id, content: output, is_error: failed }]);
  function tool(name: string, input: object, output: string, failed?: boolean, tokens?: number) {
    const id = `toolu_${randomUUID()}`;
    return toolCall(id, name, input, tokens) + toolResult(id, output, failed);
  }

  const folder = `projects/${cwd.replace(/[^a-z0-9]/gi, "-")}/${sessionId}`;
  const builder: TranscriptBuilder = {
    sessionId,
    relativePath: agentId ? `${folder}/subagents/agent-${agentId}.jsonl` : `${folder}.jsonl`,
    start: () => line({ type: "file-history-snapshot", messageId: randomUUID(), snapshot: {} }),
    prompt: (text) => user(text),
    reply: (text, tokens) => assistant({ type: "text", text }, "end_turn", tokens),
    command: (command, { output = "done", failed, tokens } = {}) =>
      tool("Bash", { command }, output, failed, tokens),
    edit: (path) => tool("Edit", { file_path: path, old_string: "a", new_string: "b" }, "Updated."),
    compaction(preTokens, trigger = "auto") {
      state.parentUuid = null;
      const boundary = record("system", {
        subtype: "compact_boundary",
        compactMetadata: { trigger, preTokens },
      });
      const summary = "This session is being continued from a previous conversation.";
      return boundary + user(summary, { isCompactSummary: true });
    },
  };
  return {
    ...builder,
    toolCall,
    toolResult,
    tool,
    /** A prompt with pictures, each said to be a PNG file in base64. */
    showPictures: (text: string, ...pictures: string[]) =>
      user([
        { type: "text", text },
        ...pictures.map((data) => ({
          type: "image",
          source: { type: "base64", media_type: "image/png", data },
        })),
      ]),
    /** Applies to the records built after it. */
    switchBranch(branch: string) {
      state.branch = branch;
    },
    pullRequestLink: (repo: string, prNumber: number) =>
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

/** Its window is 258,400 tokens. */
export function codexSession(options: SessionOptions & { remoteUrl?: string } = {}): TranscriptBuilder {
  const { sessionId = randomUUID(), cwd = "/home/dev/project", now = () => new Date() } = options;
  let total = 0;

  const record = (type: string, payload: object) => line({ timestamp: now().toISOString(), type, payload });
  const event = (type: string, fields: object) => record("event_msg", { type, ...fields });
  const item = (type: string, fields: object) => record("response_item", { type, ...fields });
  function usage(tokens: number) {
    total += tokens + 50;
    const info = {
      total_token_usage: { total_tokens: total },
      last_token_usage: { input_tokens: tokens, output_tokens: 50, total_tokens: tokens + 50 },
      model_context_window: 258_400,
    };
    return event("token_count", { info });
  }
  function call(type: string, fields: object, output: string) {
    const call_id = `call_${randomUUID()}`;
    return item(type, { ...fields, call_id }) + item(`${type}_output`, { call_id, output });
  }

  return {
    sessionId,
    relativePath: `sessions/2026/01/01/rollout-2026-01-01T00-00-00-${sessionId}.jsonl`,
    start: () =>
      record("session_meta", {
        id: sessionId,
        cwd,
        originator: "codex_cli_rs",
        cli_version: "0.120.0",
        source: "cli",
        git: { branch: options.branch ?? "main", repository_url: options.remoteUrl },
      }),
    prompt: (text) =>
      event("task_started", { turn_id: randomUUID() }) +
      record("turn_context", { cwd, model: options.model ?? "gpt-5.4" }) +
      item("message", { role: "user", content: [{ type: "input_text", text }] }) +
      event("user_message", { message: text, images: [] }),
    reply: (text, tokens) =>
      event("agent_message", { message: text }) +
      item("message", { role: "assistant", content: [{ type: "output_text", text }] }) +
      usage(tokens) +
      event("task_complete", { last_agent_message: text }),
    command: (cmd, { output = "done", failed, tokens } = {}) =>
      call(
        "function_call",
        { name: "exec_command", arguments: JSON.stringify({ cmd }) },
        `Wall time: 0.1 seconds\nProcess exited with code ${failed ? 1 : 0}\nOutput:\n${output}`,
      ) + (tokens ? usage(tokens) : ""),
    edit: (path) =>
      call(
        "custom_tool_call",
        {
          name: "apply_patch",
          input: `*** Begin Patch\n*** Update File: ${path}\n@@\n-a\n+b\n*** End Patch`,
        },
        JSON.stringify({ output: "Success.", metadata: { exit_code: 0 } }),
      ),
    compaction: () => record("compacted", { message: "The work so far." }) + event("context_compacted", {}),
  };
}
