import { readdirSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { expect, test } from "vitest";
import { TOOLS as SERVED_TOOLS } from "@/lib/mcp/tools";
import { ROUTES } from "@/lib/rest/routes";
import { OTHER_ENDPOINTS } from "@/lib/server/api";
import { onPostgres } from "../../support/store";
import type { TestCaller } from "./callers";
import { BODIES, openMarkedTeam } from "./requests";
import { ADMITTED, ENDPOINTS, PAGES, TOOLS } from "./table";

/** The paths at which Next serves the files of that name. */
function servedByNext(name: RegExp) {
  return readdirSync("app", { recursive: true, encoding: "utf8" })
    .filter((file) => name.test(basename(file)))
    .map(
      (file) =>
        `/${dirname(file)
          .split(sep)
          .filter((part) => !/^[(.]/.test(part))
          .join("/")}`,
    )
    .sort();
}

/** The rules do not depend on the dialect, so on PostgreSQL a quick run only sees that each route's queries work. */
function tried(callers: Record<string, TestCaller>) {
  const few = onPostgres && process.env.WATCHBILL_TEST_QUICK;
  return Object.entries(callers).filter(
    ([name]) => !few || ["admin", "own seat", "own machine"].includes(name),
  );
}

/** Null for a caller who is admitted. */
function refusalOf({ as, byCookie, alwaysGets }: TestCaller, admitted: string[]) {
  if (admitted.includes(as) || (admitted.includes("person") && byCookie && as !== "anonymous")) return null;
  return alwaysGets ?? (as === "anonymous" ? 401 : 403);
}

test("the table has a row for every route, endpoint, tool and page, and no others", () => {
  const rows = (table: object) => Object.keys(table).sort();
  expect(ROUTES.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(rows(ADMITTED));
  expect([...OTHER_ENDPOINTS.keys()].sort()).toEqual(
    rows(ENDPOINTS)
      .map((row) => row.split(" ")[1])
      .sort(),
  );
  expect(SERVED_TOOLS.map(({ name }) => name).sort()).toEqual(rows(TOOLS));
  // tests/system/access.test.ts tries these on the built server.
  expect(servedByNext(/^page\.[jt]sx?$/)).toEqual(rows(PAGES));
  expect(servedByNext(/^route\.[jt]s$/)).toEqual(["/api/[...path]", "/api/auth/[...nextauth]"]);
});

test("each route admits exactly the callers in its row, and each denial is audited", {
  timeout: 300_000,
}, async () => {
  const { store, callers, ask } = await openMarkedTeam();
  let denials = 0;
  for (const [route, admitted] of Object.entries(ADMITTED)) {
    const works = route.startsWith("GET") || route in BODIES;
    for (const [name, caller] of tried(callers)) {
      const { status } = await ask(name, route);
      const refusal = refusalOf(caller, admitted);
      const expected = refusal ? [refusal] : works ? [200, 201] : [200, 201, 400, 404];
      expect.soft(expected, `${route} as ${name}`).toContain(status);
      if (status === 403) denials++;
    }
  }
  const entries = await store.read.auditEntry.findMany({
    where: { outcome: "denied", action: { not: "token.use" } },
  });
  expect(entries.reduce((sum, { times }) => sum + (times ?? 1), 0)).toBe(denials);
});

test("so does each other endpoint, and each tool", async () => {
  const { callers, send, callTool } = await openMarkedTeam();
  for (const [name, caller] of tried(callers)) {
    const overMcp = caller.byCookie ? { ...caller, as: "anonymous" } : caller;
    for (const [endpoint, admitted] of Object.entries(ENDPOINTS)) {
      const [method, path] = endpoint.split(" ") as [string, string];
      const isMcp = path === "/api/mcp";
      const response = await send(
        name,
        method,
        path,
        isMcp ? { jsonrpc: "2.0", id: 1, method: "tools/list" } : undefined,
      );
      await response.body?.cancel();
      // The health check looks at no credential.
      const refusal = path === "/api/healthz" ? null : refusalOf(isMcp ? overMcp : caller, admitted);
      expect.soft(response.status, `${endpoint} as ${name}`).toBe(refusal ?? 200);
    }
    for (const [tool, admitted] of Object.entries(TOOLS)) {
      const { code } = await callTool(
        name,
        tool,
        tool === "query_recent_turns" ? { agentIdentity: "@third" } : {},
      );
      const refusal = refusalOf(overMcp, admitted);
      const expected = refusal
        ? [refusal === 401 ? "unauthenticated" : "forbidden"]
        : [undefined, "invalid_input", "not_found", "conflict"];
      expect.soft(expected, `${tool} as ${name}`).toContain(code);
    }
  }
});
