import { type ModelRequest, type Reply, SUMMARY, stringsIn, type Wire } from "../model";
import type { Json } from "../program";

const KINDS: Record<string, ModelRequest["kind"]> = { turn: "turn", compaction: "summary" };

/** Past its first message, Codex wraps all that it tells the model in tags, but for a hook's context. */
function hookTextIn({ role, content }: Json): string[] {
  const texts: string[] = content?.map(({ text }: Json) => text ?? "") ?? [];
  return texts.filter((text) =>
    role === "developer" ? !text.startsWith("<") : text.startsWith("<hook_prompt"),
  );
}

/** The default model has one tool, which runs JavaScript that calls the others. */
function itemOf(reply: Reply, id: string): object {
  if ("say" in reply) {
    const content = [{ type: "output_text", text: reply.say }];
    return { type: "message", id: `msg_${id}`, role: "assistant", content };
  }
  const input =
    "shell" in reply
      ? `text((await tools.exec_command(${JSON.stringify({ cmd: reply.shell })})).output)`
      : `text((await tools.mcp__watchbill__${reply.tool}(${JSON.stringify(reply.input ?? {})})).content[0].text)`;
  return { type: "custom_tool_call", call_id: `call_${id}`, namespace: "functions", name: "exec", input };
}

/** OpenAI's Responses API. */
export const responsesWire: Wire = {
  path: "/v1/responses",
  read(body, headers) {
    const turn = JSON.parse(String(headers["x-codex-turn-metadata"] ?? "{}"));
    const items: Json[] = body.input.filter(({ type }: Json) => type !== "additional_tools");
    const result = items.findLast(({ type }) => type === "custom_tool_call_output")?.output;
    return {
      kind: KINDS[turn.request_kind] ?? "aside",
      sessionId: turn.thread_id,
      text: stringsIn([body.instructions, items]),
      injected: items.slice(1).flatMap(hookTextIn),
      toolResult: result?.at(-1)?.text ?? result ?? null,
    };
  },
  events(reply, id, { input }) {
    const encrypted = input.at(-1).type === "compaction_trigger";
    const item = encrypted ? { type: "compaction", encrypted_content: SUMMARY } : itemOf(reply, id);
    const usage = { input_tokens: reply.tokens, output_tokens: 50, total_tokens: reply.tokens + 50 };
    return [
      { type: "response.created", response: { id: `resp_${id}` } },
      { type: "response.output_item.added", output_index: 0, item },
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response: { id: `resp_${id}`, usage } },
    ];
  },
};
