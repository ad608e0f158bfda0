import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import type { Reader } from "@/lib/db/types";
import { currentCredential } from "@/lib/github/credential";
import { readSetting, writeSetting } from "@/lib/settings/store";
import { OPEN_STATES, type Writing, writingSchema } from "./views";

const WRITING_SETTING = "github.writing";
const switchSchema = z.strictObject({ enabled: z.boolean() });

export async function writingEnabled(db: Reader): Promise<boolean> {
  return (await readSetting(db, WRITING_SETTING, switchSchema))?.enabled ?? false;
}

async function readWriting({ store }: Runtime): Promise<Writing> {
  const open = await store.read.githubPost.findMany({
    where: { state: { in: OPEN_STATES } },
    orderBy: { seq: "asc" },
    select: { state: true, failures: true, checkpoint: { select: { seat: { select: { name: true } } } } },
  });
  const seats = new Map<string, Writing["seats"][number]>();
  for (const { state, failures, checkpoint } of open) {
    const { name } = checkpoint.seat;
    const counts = seats.get(name) ?? { name, drafts: 0, queued: 0, failing: 0 };
    if (state === "draft") counts.drafts++;
    else if (state === "failed" || failures > 0) counts.failing++;
    else counts.queued++;
    seats.set(name, counts);
  }
  return { enabled: await writingEnabled(store.read), seats: [...seats.values()] };
}

export const getWriting = defineOperation({
  name: "github.writing.get",
  summary: "Whether Watchbill may write to GitHub, and which seats have posts waiting.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({}),
  output: writingSchema,
  run: readWriting,
});

export const setWriting = defineOperation({
  name: "github.writing.set",
  summary: "Turn writing to GitHub on or off. While it is off nothing is drafted, and approved posts wait.",
  allow: ["admin"],
  input: switchSchema,
  output: writingSchema,
  async run(ctx, { enabled }) {
    await ctx.store.write(async (tx) => {
      if (enabled === (await writingEnabled(tx))) return;
      if (enabled && !(await currentCredential(ctx, tx)).token) {
        throw new WatchbillError("conflict", "Writing to GitHub needs a token. Connect one first.");
      }
      await writeSetting(tx, WRITING_SETTING, { enabled });
      await recordAudit(tx, ctx, "github.writing.set", null, enabled ? "on" : "off");
      await recordChange(tx, ctx, "post");
    });
    return readWriting(ctx);
  },
});
