import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { fromJson } from "@/lib/db/json";
import { sharesName } from "./names";
import { laneFields, presentCollision, presentHolder } from "./present";
import { surveyLanes } from "./survey";
import { laneListSchema } from "./views";

export const listLanes = defineOperation({
  name: "lanes.list",
  summary: "The lanes that are claimed or being worked on, who is on each, and the collisions.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject(pageFields(500, 1000)),
  output: laneListSchema,
  async run(ctx, { limit, cursor }) {
    const db = ctx.store.read;
    const after = decodeCursor(cursor, z.string()) ?? "";
    const { groups, seats } = await surveyLanes(db, ctx.now());
    const keyed = groups
      .map((group) => ({ ...group, key: group.names.toSorted()[0] ?? "" }))
      .filter(({ key }) => key > after)
      .sort((a, b) => (a.key < b.key ? -1 : 1));
    const { rows, nextCursor } = toPage(keyed, limit, ({ key }) => encodeCursor(key));
    const contested = rows.flatMap(({ names, colliding }) => (colliding.length > 0 ? names : []));
    const collisions = await db.collision.findMany({ where: { clearedAt: null }, orderBy: { since: "asc" } });
    return {
      lanes: rows.map(({ lane, holders, colliding }) => ({
        ...laneFields(lane),
        holders: holders.map(presentHolder),
        collision: colliding.length > 0,
      })),
      collisions: collisions
        .filter(({ names }) => sharesName(fromJson<string[]>(names), contested))
        .map((row) => presentCollision(row, seats)),
      nextCursor,
    };
  },
});
