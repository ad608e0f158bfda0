import { type ModelRequest, type Reply, stringsIn, type Wire } from "../model";
import type { Json } from "../program";

const HOOK_LABEL = / hook (?:additional context|success|blocking error from command): /;

const textOf = (content: string | Json[]): string =>
  typeof content === "string" ? content : content.map(({ text }) => text ?? "").join("\n");

function kindOf({ tools, messages }: Json): ModelRequest["kind"] {
  const asked = stringsIn(messages.findLast(({ role }: Json) => role === "user"));
  if (asked.includes("a <summary> block")) return "summary";
  return tools?.length > 0 ? "turn" : "aside";
}

function blockOf(reply: Reply, id: string) {
  if ("say" in reply) {
    return { start: { type: "text", text: "" }, delta: { type: "text_delta", text: reply.say } };
  }
  const [name, input] =
    "shell" in reply ? ["Bash", { command: reply.shell }] : [`mcp__watchbill__${reply.tool}`, reply.input];
  return {
    start: { type: "tool_use", id: `toolu_${id}`, name, input: {} },
    delta: { type: "input_json_delta", partial_json: JSON.stringify(input ?? {}) },
  };
}

/** Anthropic's Messages API. */
export const messagesWire: Wire = {
  path: "/v1/messages",
  read(body, headers) {
    const blocks: Json[] = body.messages.flatMap(({ content }: Json) => content);
    const result = blocks.findLast(({ type }) => type === "tool_result")?.content;
    return {
      kind: kindOf(body),
      sessionId: String(headers["x-claude-code-session-id"]),
      text: stringsIn([body.system, body.messages]),
      injected: body.messages.flatMap(({ content }: Json) => textOf(content).split(HOOK_LABEL).slice(1)),
      toolResult: result?.[0]?.text ?? result ?? null,
    };
  },
  events(reply, id, { model }) {
    const { start, delta } = blockOf(reply, id);
    const usage = { input_tokens: reply.tokens, output_tokens: 1 };
    const stop = { stop_reason: "say" in reply ? "end_turn" : "tool_use" };
    return [
      {
        type: "message_start",
        message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block: start },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: stop, usage: { output_tokens: 50 } },
      { type: "message_stop" },
    ];
  },
};
