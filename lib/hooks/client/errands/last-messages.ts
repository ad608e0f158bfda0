import { clip } from "@/lib/core/text";
import type { Snapshot } from "../../snapshot-model";

export type Message = Snapshot["messages"][number];

const LIST_ITEM =
  /^(?:\*\*|#+ )?(?:\d{1,2}[.)]|[a-z][.)]|[-*•]|option \w+[.:)]?)\s|^\*\*(?:\d{1,2}[.)]|option \w+)/i;
const SHORTEST_ITEM = 40;

/** A long turn is all the agent's own remarks, so the request that began it stays, with what that answered. */
export function lastOf(messages: readonly Message[], count: number): Message[] {
  const request = messages.findLastIndex(({ role }) => role === "user");
  const anchors = count > 2 ? [request - 1, request].filter((index) => index >= 0) : [];
  const kept = new Set(anchors);
  for (let index = messages.length - 1; index >= 0 && kept.size < count; index--) kept.add(index);
  return messages.filter((_, index) => kept.has(index));
}

/** Cuts a message's end off, unless that would lose items of a list, which a later "do all three" points at. */
export function shorten(text: string, max: number): string {
  if (text.length <= max) return text;
  const lines = text.split("\n");
  const all = lines.filter((line) => LIST_ITEM.test(line));
  const numbered = all.filter((line) => !/^[-*•]\s/.test(line));
  const items = (numbered.length > 1 ? numbered : all).slice(-Math.floor((max * 0.8) / SHORTEST_ITEM));
  const last = items.at(-1) ?? "";
  const fits = text.lastIndexOf(last) + Math.min(last.length, SHORTEST_ITEM) < max;
  if (items.length < 2 || fits || max < 3 * SHORTEST_ITEM) return clip(text, max);

  const listed = items.map((item) => clip(item, Math.floor((max * 0.8) / items.length) - 1)).join("\n");
  const lead = text.slice(0, text.indexOf(items[0] ?? "")).trim();
  return clip(`${clip(lead, max - listed.length - 1)}\n${listed}`.trim(), max);
}
