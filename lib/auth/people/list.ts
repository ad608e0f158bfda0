import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { storable } from "@/lib/core/text";
import { peopleListSchema } from "../views";
import { viewOfPerson } from "./rows";

export const listPeople = defineOperation({
  name: "person.list",
  summary: "List the people who may sign in, by name.",
  allow: ["admin"],
  input: z.strictObject(pageFields(100, 500)),
  output: peopleListSchema,
  async run(ctx, { limit, cursor }) {
    const found = await ctx.store.read.person.findMany({
      where: { removedAt: null, name: { gt: decodeCursor(cursor, z.string().overwrite(storable)) } },
      orderBy: { name: "asc" },
      take: limit + 1,
    });
    const { rows, nextCursor } = toPage(found, limit, (last) => encodeCursor(last.name));
    return { people: rows.map(viewOfPerson), nextCursor };
  },
});
