import { randomUUID } from "node:crypto";
import { ANY_CHANGE, line, type SessionOptions, type TranscriptBuilder, UNCACHED } from "./builder";

const signed = (sign: string, text: string): string => text.replace(/^/gm, sign);

/** Its window is 258,400 tokens. `parentId` makes it a sub-agent of that session. */
export function codexSession(options: SessionOptions & { parentId?: string } = {}): TranscriptBuilder {
  const { sessionId = randomUUID(), cwd = "/home/dev/project", now = () => new Date(), parentId } = options;
  let total = 0;

  const record = (type: string, payload: object): string =>
    line({ timestamp: now().toISOString(), type, payload });
  const event = (type: string, fields: object): string => record("event_msg", { type, ...fields });
  const item = (type: string, fields: object): string => record("response_item", { type, ...fields });
  function usage(tokens: number): string {
    const { cached, output } = (options.spend ?? UNCACHED)(tokens);
    total += tokens + output;
    const info = {
      total_token_usage: { total_tokens: total },
      last_token_usage: {
        input_tokens: tokens,
        cached_input_tokens: cached,
        output_tokens: output,
        total_tokens: tokens + output,
      },
      model_context_window: 258_400,
    };
    return event("token_count", { info });
  }
  function call(type: string, fields: object, output: string, tokens?: number): string {
    const call_id = `call_${randomUUID()}`;
    const exchange = item(type, { ...fields, call_id }) + item(`${type}_output`, { call_id, output });
    return exchange + (tokens ? usage(tokens) : "");
  }
  const tool = (name: string, input: object, output: string, tokens?: number): string =>
    call("function_call", { name, arguments: JSON.stringify(input) }, output, tokens);
  const command: TranscriptBuilder["command"] = (cmd, { output = "done", failed, tokens } = {}) =>
    tool(
      "exec_command",
      { cmd },
      `Wall time: 0.1 seconds\nProcess exited with code ${failed ? 1 : 0}\nOutput:\n${output}`,
      tokens,
    );

  return {
    sessionId,
    relativePath: `sessions/2026/01/01/rollout-2026-01-01T00-00-00-${sessionId}.jsonl`,
    start: () =>
      record("session_meta", {
        id: sessionId,
        cwd,
        originator: "codex_cli_rs",
        cli_version: options.version ?? "0.120.0",
        source: parentId ? { subagent: { thread_spawn: { parent_thread_id: parentId } } } : "cli",
        git: { branch: options.branch ?? "main", repository_url: options.remoteUrl },
      }),
    prompt: (text) =>
      event("task_started", { turn_id: randomUUID() }) +
      record("turn_context", { cwd, model: options.model ?? "gpt-5.4" }) +
      item("message", { role: "user", content: [{ type: "input_text", text }] }) +
      event("user_message", { message: text, images: [] }),
    told: (text) =>
      item("message", {
        role: "developer",
        content: [{ type: "input_text", text }],
        internal_chat_message_metadata_passthrough: { content_item_kinds: ["hooks.additional_context"] },
      }),
    reply: (text, tokens) =>
      event("agent_message", { message: text }) +
      item("message", { role: "assistant", content: [{ type: "output_text", text }] }) +
      usage(tokens) +
      event("task_complete", { last_agent_message: text }),
    command,
    read: (path, result) => command(`cat ${path}`, result),
    edit: (path, { before, after } = ANY_CHANGE, tokens) =>
      call(
        "custom_tool_call",
        {
          name: "apply_patch",
          input: `*** Begin Patch\n*** Update File: ${path}\n@@\n${signed("-", before)}\n${signed("+", after)}\n*** End Patch`,
        },
        JSON.stringify({ output: "Success.", metadata: { exit_code: 0 } }),
        tokens,
      ),
    mcp: (name, input, { output = "{}", tokens } = {}) =>
      tool(`mcp__watchbill__${name}`, input, output, tokens),
    compaction: (_tokens, _trigger, message = "The work so far.") =>
      record("compacted", { message }) + event("context_compacted", {}),
    subagent: (message, report) => ({
      own: codexSession({ ...options, sessionId: undefined, parentId: sessionId }),
      call: tool("spawn_agent", { message }, report),
    }),
  };
}
