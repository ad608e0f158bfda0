import { describe, expect, test } from "vitest";
import { z } from "zod";
import { readMigrations } from "@/lib/db/migrations";
import { TOOLS } from "@/lib/mcp/tools";
import { describeApi } from "@/lib/rest/openapi";
import { ROUTES } from "@/lib/rest/routes";
import { breaksIn, breaksInApi, breaksInTools } from "../../support/released/compatibility";
import { releasedSets } from "../../support/released/sets";
import { toolSchemas } from "../../support/released/tool-schemas";

const todaysApi = () => JSON.parse(JSON.stringify(describeApi(ROUTES, "/api/v1")));

describe.for(releasedSets())("what was released at $name", (set) => {
  test("every route still takes what it took, and gives what it gave", () => {
    expect(Object.keys(set.openapi().paths).length).toBeGreaterThan(80);
    expect(breaksInApi(set.openapi(), todaysApi())).toEqual([]);
  });

  test("so does every MCP tool", () => {
    expect(set.json("mcp-tools").length).toBeGreaterThan(20);
    expect(breaksInTools(set.json("mcp-tools"), toolSchemas(TOOLS))).toEqual([]);
  });

  test.for(["sqlite", "postgres"] as const)(
    "its migrations for %s are unchanged, and come first",
    (dialect) => {
      const released = Object.entries(set.json("migrations")[dialect]);
      expect(released.at(-1)?.[0]).toBe(set.name);
      const todays = readMigrations(dialect).map(({ name, checksum }) => [name, checksum]);
      expect(todays.slice(0, released.length)).toEqual(released);
    },
  );
});

describe("the comparison", () => {
  const fields = {
    name: z.string().max(50),
    kind: z.enum(["a", "b"]).optional(),
    rows: z.array(z.object({ size: z.number().nullable(), id: z.string() })),
  };
  const rows = (row: z.ZodRawShape) => ({ rows: z.array(z.object(row)) });
  const { kind: _kind, ...withoutKind } = fields;
  const compare = (io: "input" | "output", now: z.ZodRawShape) =>
    breaksIn(z.toJSONSchema(z.object(fields), { io }), z.toJSONSchema(z.object(now), { io }), io, "it");

  test.for<["input" | "output", string, z.ZodRawShape]>([
    ["input", "it.kind is gone", withoutKind],
    ["input", "it.more is now required", { ...fields, more: z.string() }],
    ["input", "it.kind is now required", { ...fields, kind: z.enum(["a", "b"]) }],
    ["input", "it.kind lost the value b", { ...fields, kind: z.enum(["a"]).optional() }],
    ["input", "it.name has a tighter maxLength", { ...fields, name: z.string().max(49) }],
    ["input", "it.name has a tighter pattern", { ...fields, name: z.string().regex(/^\w+$/) }],
    [
      "input",
      "it.rows[].size was number, and is integer",
      { ...fields, ...rows({ size: z.int().nullable(), id: z.string() }) },
    ],
    [
      "input",
      "it.rows[].size was null, and is number",
      { ...fields, ...rows({ size: z.number(), id: z.string() }) },
    ],
    ["output", "it.rows[].id is gone", { ...fields, ...rows({ size: z.number().nullable() }) }],
    ["output", "it.name was string, and is number", { ...fields, name: z.number() }],
    ["output", "it.name may now be null", { ...fields, name: z.string().nullable() }],
    ["output", "it.name may now be absent", { ...fields, name: z.string().optional() }],
  ])("finds in an %s that %s", ([side, found, now]) => {
    expect(compare(side, now)).toEqual([found]);
  });

  test("allows additions", () => {
    const kind = z.enum(["a", "b", "c"]).optional();
    expect(
      compare("input", { ...fields, kind, name: z.string().nullish(), more: z.int().optional() }),
    ).toEqual([]);
    expect(compare("output", { ...fields, kind, more: z.int() })).toEqual([]);
  });

  test("reaches routes, parameters, bodies, answers and tools", () => {
    const [before, after] = [todaysApi(), todaysApi()];
    const { get, post } = after.paths["/api/v1/seats"];
    delete after.paths["/api/v1/me"];
    get.parameters.push({ name: "team", in: "query", required: true, schema: { type: "string" } });
    delete get.responses[200].content["application/json"].schema.properties.nextCursor;
    delete post.requestBody.content["application/json"].schema.properties.repo;
    expect(breaksInApi(before, after).sort()).toEqual([
      "GET /api/v1/me is gone",
      "GET /api/v1/seats 200.nextCursor is gone",
      "GET /api/v1/seats parameters.query:team is now required",
      "POST /api/v1/seats body.repo is gone",
    ]);
    expect(breaksInTools(toolSchemas(TOOLS), toolSchemas(TOOLS.slice(1)))).toEqual([
      `${TOOLS[0]!.name} is gone`,
    ]);
  });
});
