import { z } from "zod";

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
