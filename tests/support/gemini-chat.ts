import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { appendTo } from "./transcripts";

/** A chat's log, written as Gemini CLI writes it, and the payloads of its hooks. */
export function geminiChat(folder: string, cwd: string) {
  const sessionId = randomUUID();
  const path = join(folder, "chats", `session-2026-12-25T05-44-${sessionId.slice(0, 8)}.jsonl`);
  const write = (record: object) => appendTo(path, `${JSON.stringify(record)}\n`);
  const message = (type: string, content: unknown, more = {}) =>
    write({ id: randomUUID(), timestamp: new Date(), type, content, ...more });
  const reopen = () => write({ $set: { sessionId } });
  write({ sessionId, projectHash: "0".repeat(64), startTime: new Date(), kind: "main" });
  return {
    path,
    write,
    message,
    reopen,
    prompt: (text: string) => message("user", [{ text }]),
    reply: (text: string, input: number) =>
      message("gemini", text, { thoughts: [], tokens: { input, output: 50 }, model: "gemini-2.5-pro" }),
    compress() {
      reopen();
      message("user", [{ text: "<state_snapshot>Some work was done.</state_snapshot>" }]);
      message("gemini", [{ text: "Got it. Thanks for the additional context!" }]);
      write({ $patch: { removeIds: [] } });
    },
    payload: (event: string, more: object = {}) => ({
      session_id: sessionId,
      transcript_path: path,
      cwd,
      hook_event_name: event,
      ...more,
    }),
  };
}
