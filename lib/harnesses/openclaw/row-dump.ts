import { parseObject, salvage } from "@/lib/transcripts/lines/salvage";
import { isObject, textOf } from "../fields";
import { type Container, listedConversation } from "../file-layout";

/** The rows of the store's table, one a line, with each event decoded. */
export const rowDump: Container = {
  mayBe: (head) =>
    /^\{.{0,200}"seq": ?"?\d.{0,200}"event(?:_json)?":|^\{.{0,100}"event": ?\{.{0,8000}"seq":/m.test(head) &&
    head.includes('"session_id"'),
  async open(file) {
    const sessions = new Map<string, (string | null)[]>();
    let latest: (string | null)[] = [];
    for (const line of (await file.text()).split("\n")) {
      const whole = parseObject(line.trim());
      const { found, torn } = whole ? { found: [{ record: whole }], torn: false } : salvage(line);
      for (const { record } of found) {
        const id = textOf(record.session_id);
        const event = isObject(record.event) ? record.event : parseObject(textOf(record.event_json));
        if (id && (sessions.has(id) || event?.type === "session" || event?.type === "message")) {
          latest = sessions.get(id) ?? [];
          // Put last, so that the map ends with the most recently written.
          sessions.delete(id);
          sessions.set(id, latest);
        }
        latest.push(event && JSON.stringify(event));
      }
      if (torn) latest.push(null);
    }
    const conversations = [...sessions].reverse().map(([id, texts]) => listedConversation(id, texts));
    return conversations.length > 0 ? { conversations } : null;
  },
};
