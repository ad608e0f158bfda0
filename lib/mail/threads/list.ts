import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { addressSchema, getParty, mailboxOf, RECIPIENTS } from "../address";
import { findHeads } from "./scan";
import { seesAllMail } from "./scope";
import { summariseThreads } from "./summarise";
import { THREAD_BOXES, type ThreadBox, threadListSchema } from "./views";

/** These mean nothing for a whole team. */
const PERSONAL: readonly ThreadBox[] = ["inbox", "sent", "archived"];

async function mailboxAsked(ctx: Context, of: string | undefined, box: ThreadBox): Promise<string | null> {
  const { caller } = ctx;
  if (of === undefined) return seesAllMail(caller) && !PERSONAL.includes(box) ? null : mailboxOf(caller);
  const party = await getParty(ctx.store.read, caller, of);
  if (seesAllMail(caller) || party.id === mailboxOf(caller)) return party.id;
  throw new WatchbillError("forbidden", `Reading @${party.name}'s mail needs the reader role.`);
}

export const listThreads = defineOperation({
  name: "mail.threads",
  summary:
    "Threads, the most recently active first. A seat gets its own. Looking marks nothing listed or read.",
  allow: RECIPIENTS,
  input: z.strictObject({
    of: addressSchema.optional().describe("@me, a seat or a person. Without it, the team's."),
    box: z.enum(THREAD_BOXES).default("all"),
    ...pageFields(40, 100),
  }),
  output: threadListSchema,
  async run(ctx, { of, box, limit, cursor }) {
    const mailbox = await mailboxAsked(ctx, of, box);
    const page = { cursor: decodeCursor(cursor, z.int32()), take: limit + 1 };
    const heads = await findHeads(ctx.store.read, { box, mailbox }, page);
    const { rows, nextCursor } = toPage(heads, limit, ({ seq }) => encodeCursor(seq));
    return {
      threads: await summariseThreads(
        ctx,
        rows.map(({ threadId }) => threadId),
        mailbox,
      ),
      nextCursor,
    };
  },
});
