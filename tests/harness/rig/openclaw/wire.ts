import { messagesWire } from "../claude-code/wire";
import { type ModelRequest, stringsIn, type Wire } from "../model";
import type { Json } from "../program";

/** A request for a summary names no session, so it is taken for that of the last turn or compaction. */
export const latest = { sessionId: "" };

function kindOf({ tools, messages }: Json): ModelRequest["kind"] {
  if (tools?.length > 0) return "turn";
  const asked = stringsIn(messages);
  // A turn that is cut in two gets a second summary, which is put beside the first.
  return asked.includes("<conversation>") && !asked.includes("This is the PREFIX") ? "summary" : "aside";
}

/** Anthropic's Messages API, with OpenClaw's names for the tools. */
export const openclawWire: Wire = {
  path: messagesWire.path,
  read(body, headers) {
    latest.sessionId = /sessionId=([\w-]+)/.exec(stringsIn(body.system))?.[1] ?? latest.sessionId;
    const said: string[] = body.messages.flatMap(({ role, content }: Json) =>
      role === "user" ? stringsIn(content) : [],
    );
    return {
      ...messagesWire.read(body, headers),
      kind: kindOf(body),
      sessionId: latest.sessionId,
      injected: said.filter((text) => text.includes("Watchbill")),
    };
  },
  events(reply, id, body) {
    const events = messagesWire.events(reply, id, body);
    const block = events[1].content_block;
    block.name &&= block.name === "Bash" ? "exec" : block.name.replace(/^mcp__/, "");
    return events;
  },
};
