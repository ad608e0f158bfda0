import { z } from "zod";
import { setAlarm } from "@/lib/changes/alarm";
import { noticesOf } from "@/lib/changes/follow";
import { changesAfter, latestId } from "@/lib/changes/log";
import type { Topic } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { WAIT_MS } from "@/lib/wake/protocol";
import { defineLinkOperation } from "./define";

const TOPICS = ["seat", "transcript", "mail", "action", "sources", "settings"] as const satisfies Topic[];
/** These come with every event of every agent, so a machine hears only of its own. */
const BY_SEAT: readonly string[] = ["seat", "transcript"];

const newsSchema = z.object({ cursor: z.number(), topics: z.array(z.enum(TOPICS)) });
type Changed = z.infer<typeof newsSchema>;

async function changedAfter({ store, host }: Context, after: number): Promise<Changed> {
  const { lastId: cursor, changes } = await changesAfter(store, after);
  const groups = noticesOf(changes);
  const seats = groups.some(({ topic }) => BY_SEAT.includes(topic))
    ? await store.read.seat.findMany({ where: { host }, select: { id: true } })
    : [];
  const own = new Set(seats.map(({ id }) => id));
  const heard = groups.filter(({ topic, seatId }) => !seatId || !BY_SEAT.includes(topic) || own.has(seatId));
  return {
    cursor,
    topics: TOPICS.filter((topic) => heard.some((change) => change.topic === topic)),
  };
}

async function awaitChanges(ctx: Context, after: number): Promise<Changed> {
  const until = performance.now() + WAIT_MS;
  const alarm = await setAlarm(ctx.store, ({ topic }) => TOPICS.some((one) => one === topic), ctx.signal);
  try {
    let found = await changedAfter(ctx, after);
    while (found.topics.length === 0 && performance.now() < until && !alarm.broken()) {
      await alarm.sleep(until - performance.now());
      if (ctx.signal?.aborted) break;
      found = await changedAfter(ctx, found.cursor);
    }
    return found;
  } finally {
    alarm.close();
  }
}

export const waitForChanges = defineLinkOperation({
  name: "wait",
  summary: `Answers when something that concerns the machine has changed, or after ${WAIT_MS / 1000} seconds. It names only topics.`,
  input: z.strictObject({
    after: z.int().min(0).nullable().describe("The last answer's cursor. Null is answered at once."),
  }),
  output: newsSchema,
  async run(ctx, { after }) {
    if (after !== null) return awaitChanges(ctx, after);
    return { cursor: await latestId(ctx.store), topics: [] };
  },
});
