import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { downloadSchema } from "@/lib/core/download";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { type ItemEvent, toItem } from "./items";
import { decodePicture } from "./pictures";
import { itemCount, itemsFrom } from "./read-items";
import { readableSession } from "./replay";
import { indexSchema, sessionKeySchema, transcriptItemSchema } from "./views";

const address = { id: sessionKeySchema, at: indexSchema.describe("The item's index.") };

async function eventAt(ctx: Context, id: string, at: number): Promise<ItemEvent> {
  const session = await readableSession(ctx, id);
  for await (const { event } of itemsFrom(ctx.store.read, session, at)) return event;
  throw new WatchbillError(
    "not_found",
    `There is no item ${at}. This session has ${itemCount(session)}, numbered from 0.`,
  );
}

export const getWholeItem = defineOperation({
  name: "transcripts.item",
  summary: "One item of a transcript, with none of its text clipped.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject(address),
  output: transcriptItemSchema,
  run: async (ctx, { id, at }) => toItem(await eventAt(ctx, id, at), at, "whole"),
});

export const getPicture = defineOperation({
  name: "transcripts.picture",
  summary: "A picture of a prompt or a tool result, if it is a PNG, JPEG, GIF or WebP file.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({
    ...address,
    n: indexSchema.default(0).describe("Its place among the item's pictures."),
  }),
  output: downloadSchema,
  async run(ctx, { id, at, n }) {
    const event = await eventAt(ctx, id, at);
    const picture = decodePicture(("pictures" in event && event.pictures?.[n]) || "");
    if (picture.state === "ok") return { mediaType: picture.mediaType, body: new Uint8Array(picture.bytes) };
    const cause =
      picture.state === "absent" ? "is not in the archive" : "is damaged, or no PNG, JPEG, GIF or WebP file";
    throw new WatchbillError("not_found", `Picture ${n} of item ${at} ${cause}.`);
  },
});
