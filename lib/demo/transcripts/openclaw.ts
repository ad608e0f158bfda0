import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import {
  ANY_CHANGE,
  line,
  type Result,
  type SessionOptions,
  type TranscriptBuilder,
  UNCACHED,
} from "./builder";

/** A session's own file. On the default model it compacts at 180,000 tokens. */
export function openclawSession(options: SessionOptions = {}): TranscriptBuilder {
  const { sessionId = randomUUID(), cwd = "/home/dev/project", now = () => new Date() } = options;
  const { model = "claude-sonnet-4-5" } = options;
  const state = { tokens: 20_000, parentId: null as string | null };

  function entry(type: string, fields: object): string {
    const { parentId } = state;
    state.parentId = randomUUID().slice(0, 8);
    return line({ type, id: state.parentId, parentId, timestamp: now().toISOString(), ...fields });
  }
  const message = (role: string, fields: object): string =>
    entry("message", { message: { role, ...fields, timestamp: now().getTime() } });
  function assistant(block: object, stopReason: string, input: number = state.tokens): string {
    state.tokens = input;
    const { cached, output } = (options.spend ?? UNCACHED)(input);
    const usage = { input: input - cached, cacheRead: cached, output };
    return message("assistant", { content: [block], model, usage, stopReason });
  }
  function tool(
    name: string,
    input: object,
    { output = "done", failed = false, tokens }: Result = {},
  ): string {
    const id = `call_${randomUUID()}`;
    const content = [{ type: "text", text: output }];
    return (
      assistant({ type: "toolCall", id, name, arguments: input }, "toolUse", tokens) +
      message("toolResult", { toolCallId: id, toolName: name, content, isError: failed })
    );
  }

  return {
    sessionId,
    relativePath: `agents/${basename(cwd)}/sessions/${sessionId}.jsonl`,
    start: () =>
      line({ type: "session", version: 3, id: sessionId, timestamp: now().toISOString(), cwd }) +
      entry("custom", { customType: "model-snapshot", data: { modelId: model } }),
    prompt: (text) => message("user", { content: [{ type: "text", text }], __openclaw: {} }),
    told: (content) => entry("custom_message", { customType: "watchbill", content, display: false }),
    reply: (text, tokens) => assistant({ type: "text", text }, "stop", tokens),
    command: (command, result) => tool("exec", { command }, result),
    read: (path, result) => tool("read", { path }, result),
    edit: (path, { before, after } = ANY_CHANGE, tokens) =>
      tool("edit", { path, oldText: before, newText: after }, { output: "Updated.", tokens }),
    mcp: (name, input, result) => tool(`watchbill__${name}`, input, result),
    compaction: (tokensBefore, _trigger, summary = "The work so far.") =>
      entry("compaction", { summary, tokensBefore, firstKeptEntryId: state.parentId }),
  };
}
