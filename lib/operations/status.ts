import { z } from "zod";
import { readLastBackup } from "@/lib/backup/last";
import { defineOperation } from "@/lib/core/operation";
import { VERSION } from "@/lib/core/version";
import { describeLocation, locateDatabase } from "@/lib/db/location";
import { readBudget } from "./budget";
import { readQueues } from "./queues";
import { readSize } from "./size";
import { operationsSchema } from "./views";

export const getOperations = defineOperation({
  name: "operations.get",
  summary: "The version, the store's size, queue depths, GitHub's remaining budget and the last backup.",
  allow: ["admin"],
  input: z.strictObject({}),
  output: operationsSchema,
  run: async (ctx) => ({
    server: {
      version: VERSION,
      node: process.versions.node,
      host: ctx.host,
      startedAt: new Date(performance.timeOrigin).toISOString(),
    },
    database: {
      dialect: ctx.store.dialect,
      location: describeLocation(locateDatabase(ctx.env.WATCHBILL_DATABASE_URL, ctx.home)),
    },
    size: await readSize(ctx),
    queues: await readQueues(ctx),
    github: await readBudget(ctx),
    lastBackup: await readLastBackup(ctx.store.read),
  }),
});
