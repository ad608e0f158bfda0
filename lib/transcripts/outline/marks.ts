import type { Outline } from "./model";

/** The letter that stands for each sort of item. It is a capital for a sub-agent's work kept inline. */
export const MARK = {
  prompt: "p",
  reply: "r",
  thinking: "t",
  call: "c",
  ok: "o",
  failed: "f",
  /** Refused or cancelled. */
  stopped: "d",
  compaction: "k",
  summary: "s",
  notice: "n",
  error: "e",
} as const;

/** The whole outline, given the part that was fetched since. */
export function joinOutlines(held: Outline, more: Outline): Outline {
  const join = (name: "links" | "tokens" | "durations"): Outline["links"] =>
    held[name].slice(0, more.from).concat(more[name]);
  const marks = held.marks.slice(0, more.from) + more.marks;
  return {
    ...more,
    from: 0,
    marks,
    links: join("links"),
    tokens: join("tokens"),
    durations: join("durations"),
  };
}
