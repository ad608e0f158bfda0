import { hash, randomUUID } from "node:crypto";
import { basename } from "node:path";
import {
  ANY_CHANGE,
  line,
  type Result,
  type SessionOptions,
  type TranscriptBuilder,
  UNCACHED,
} from "./builder";

/** A chat as a log of lines, which it compresses at half of a million tokens. */
export function geminiSession(options: SessionOptions & { parentId?: string } = {}): TranscriptBuilder {
  const { sessionId = randomUUID(), cwd = "/home/dev/project", now = () => new Date() } = options;
  const { model = "gemini-2.5-pro", parentId } = options;
  let context = 20_000;

  const message = (type: string, fields: object): string =>
    line({ id: randomUUID(), timestamp: now().toISOString(), type, ...fields });
  const user = (text: string): string => message("user", { content: [{ text }] });
  function answer(fields: object, input: number = context): string {
    context = input;
    const { cached, output } = (options.spend ?? UNCACHED)(input);
    return message("gemini", { ...fields, model, tokens: { input, output, cached, total: input + output } });
  }
  function tool(name: string, args: object, { output = "done", failed, tokens }: Result = {}): string {
    const id = `${name}_${randomUUID()}`;
    const result = [{ functionResponse: { id, name, response: { output } } }];
    const call = { id, name, args, result, status: failed ? "error" : "success" };
    return answer({ content: "", toolCalls: [call] }, tokens);
  }

  const began = now().toISOString();
  const name = parentId
    ? `${parentId}/${sessionId}`
    : `session-${began.slice(0, 16).replace(":", "-")}-${sessionId.slice(0, 8)}`;
  return {
    sessionId,
    relativePath: `tmp/${basename(cwd)}/chats/${name}.jsonl`,
    start: () =>
      line({
        sessionId,
        projectHash: hash("sha256", cwd),
        startTime: began,
        kind: parentId ? "subagent" : "main",
      }) + user(`<session_context>\n- **Workspace Directories:**\n  - ${cwd}\n</session_context>`),
    prompt: user,
    told: (text) => user(`<hook_context>${text}</hook_context>`),
    reply: (content, tokens) => answer({ content }, tokens),
    command: (command, result) => tool("run_shell_command", { command }, result),
    read: (file_path, result) => tool("read_file", { file_path }, result),
    edit: (file_path, { before, after } = ANY_CHANGE, tokens) =>
      tool("replace", { file_path, old_string: before, new_string: after }, { output: "Updated.", tokens }),
    mcp: (name, input, result) => tool(`mcp_watchbill_${name}`, input, result),
    subagent: (prompt, output) => ({
      own: geminiSession({ ...options, sessionId: undefined, parentId: sessionId }),
      call: tool("invoke_agent", { agent_name: "generalist", prompt }, { output }),
    }),
    compaction: (_tokens, _trigger, summary = "The work so far.") =>
      user(`<state_snapshot>\n${summary}\n</state_snapshot>`) +
      message("gemini", { content: [{ text: "Got it. Thanks for the additional context!" }] }),
  };
}
