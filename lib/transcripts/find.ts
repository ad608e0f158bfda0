import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { wholeText } from "./items";
import { itemCount, itemsFrom } from "./read-items";
import { readableSession } from "./replay";
import { hasTerms, MAX_FIND_LENGTH, termsOf } from "./terms";
import { foundSchema, indexSchema, sessionKeySchema } from "./views";

export const findInTranscript = defineOperation({
  name: "transcripts.find",
  summary:
    "The items of a transcript that hold every word and quoted phrase, whatever their case and accents.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({
    id: sessionKeySchema,
    q: z.string().max(MAX_FIND_LENGTH),
    from: indexSchema.default(0).describe("The index to start at."),
  }),
  output: foundSchema,
  async run(ctx, { id, q, from }) {
    const session = await readableSession(ctx, id);
    const total = itemCount(session);
    const terms = termsOf(q);
    const matches: number[] = [];
    if (terms.length === 0 || from >= total) return { matches, total };
    for await (const { event, index } of itemsFrom(ctx.store.read, session, from)) {
      if (index >= total) break;
      if (hasTerms(wholeText(event), terms)) matches.push(index);
    }
    return { matches, total };
  },
});
