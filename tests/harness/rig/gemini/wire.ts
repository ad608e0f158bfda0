import { type ModelRequest, type Reply, stringsIn, type Wire } from "../model";
import type { Json } from "../program";

/** Gemini CLI names no session to its model. Each program is told to send this header, with a key to `launched`. */
export const LAUNCH_HEADER = "x-test-launch";
export const launched = new Map<string, { id: string }>();
/** A reply with this `tool` starts a sub-agent, whose requests follow in the same script. */
export const SUBAGENT = "invoke_agent";
/** How a sub-agent ends. */
export const COMPLETE = "complete_task";

const HOOK_TEXT = /<hook_context>([^<]*)<\/hook_context>/g;

function kindOf({ tools, contents }: Json): ModelRequest["kind"] {
  // A second request has the summary checked, and its answer is the one that is kept.
  if (/generate the updated <state_snapshot>|^Critically evaluate/m.test(stringsIn(contents.at(-1))))
    return "summary";
  return tools?.[0]?.functionDeclarations?.length > 0 ? "turn" : "aside";
}

function partOf(reply: Reply): object {
  if ("say" in reply) return { text: reply.say };
  if ("shell" in reply)
    return { functionCall: { name: "run_shell_command", args: { command: reply.shell } } };
  const name = [SUBAGENT, COMPLETE].includes(reply.tool) ? reply.tool : `mcp_watchbill_${reply.tool}`;
  return { functionCall: { name, args: reply.input ?? {} } };
}

/** Google's Gemini API. */
export const geminiWire: Wire = {
  path: /:(?:streamG|g)enerateContent$/,
  read(body, headers) {
    const parts: Json[] = body.contents.flatMap(({ parts }: Json) => parts);
    const { output, error } =
      parts.findLast((part) => part.functionResponse)?.functionResponse.response ?? {};
    const conversation = stringsIn(body.contents);
    return {
      kind: kindOf(body),
      sessionId: launched.get(String(headers[LAUNCH_HEADER]))?.id ?? "",
      text: `${stringsIn(body.systemInstruction)}\n${conversation}`,
      injected: [...conversation.matchAll(HOOK_TEXT)].map(([, text]) => text!),
      toolResult:
        (output ?? error)
          ?.replace(HOOK_TEXT, "")
          .replace(/<\/?untrusted_context>/g, "")
          .trim() ?? null,
    };
  },
  events: (reply) => [
    {
      type: "chunk",
      candidates: [{ content: { role: "model", parts: [partOf(reply)] }, finishReason: "STOP" }],
      usageMetadata: {
        promptTokenCount: reply.tokens,
        candidatesTokenCount: 50,
        totalTokenCount: reply.tokens + 50,
      },
    },
  ],
  encode: ([{ type: _, ...chunk }], path) =>
    path.endsWith(":streamGenerateContent")
      ? { type: "text/event-stream", body: `data: ${JSON.stringify(chunk)}\n\n` }
      : { type: "application/json", body: JSON.stringify(chunk) },
};
