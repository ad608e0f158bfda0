import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { presentPost, WITH_SEAT } from "./rows";
import { OPEN_STATES, postViewSchema } from "./views";

export const listPosts = defineOperation({
  name: "github.posts.list",
  summary: "What a seat's checkpoints have posted on GitHub or would post, newest first.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({
    name: seatKeySchema,
    /** `open` is what still needs a person or GitHub. */
    only: z.enum(["open", "settled"]).optional(),
    ...pageFields(20, 100),
  }),
  output: z.object({ posts: z.array(postViewSchema), nextCursor: z.string().nullable() }),
  async run(ctx, { name, only, limit, cursor }) {
    const seat = await getSeatRow(ctx.store.read, name);
    const found = await ctx.store.read.githubPost.findMany({
      where: {
        checkpoint: { seatId: seat.id },
        state: only && (only === "open" ? { in: OPEN_STATES } : { notIn: OPEN_STATES }),
        seq: { lt: decodeCursor(cursor, z.int32()) },
      },
      orderBy: { seq: "desc" },
      take: limit + 1,
      include: WITH_SEAT,
    });
    const { rows, nextCursor } = toPage(found, limit, (last) => encodeCursor(last.seq));
    return { posts: rows.map((post) => presentPost(ctx, post)), nextCursor };
  },
});
