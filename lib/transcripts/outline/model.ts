import { z } from "zod";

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

const column = z.array(z.number().nullable());

/** A session's shape without its text. `marks` and each list of numbers have an entry for each item from `from` on. */
export const outlineSchema = z.object({
  from: z.number(),
  marks: z.string(),
  /** For a call, its name's place in `tools`. For a result, its call's index. */
  links: column,
  /** For a reply or a call, the size of the context that the model had. */
  tokens: column,
  /** For a result, the milliseconds since its call. */
  durations: column,
  tools: z.array(z.string()),
  /** The entries before this index are final. Pass it as `from` to follow the session. */
  settled: z.number(),
});
export type Outline = z.infer<typeof outlineSchema>;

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
