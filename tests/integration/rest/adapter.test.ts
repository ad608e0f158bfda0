import { expect, test } from "vitest";
import { recordChange } from "@/lib/changes/record";
import { openRuntime } from "@/lib/core/open-runtime";
import { streamChanges } from "@/lib/rest/change-stream";
import { ROUTES } from "@/lib/rest/routes";
import { restClient } from "../../support/rest";
import { openTestStore } from "../../support/store";

async function openAdmin() {
  const opened = await openTestStore();
  const token = await opened.tokenFor({ kind: "script", role: "admin" });
  return { ...opened, token, rest: restClient(opened.runtime, token) };
}

test("a bad request gets a coded error that names the cause", async () => {
  const { rest } = await openAdmin();
  const cases: [Parameters<typeof rest>, number, RegExp][] = [
    [["GET", "/nothing"], 404, /openapi\.json/],
    [["DELETE", "/seats"], 405, /GET, POST/],
    [["GET", "/seats/%E0%A4"], 400, /percent escape/],
    [["GET", "/seats/a%00b"], 404, /no seat/],
    [["GET", "/seats?limit=0"], 400, /^limit/],
    [["GET", "/seats?cursor=junk"], 400, /^cursor/],
    [["GET", "/sessions?cursor=junk"], 400, /^cursor/],
    [["POST", "/seats", "{"], 400, /JSON/],
    [["POST", "/seats", "[]"], 400, /JSON object/],
    [["POST", "/seats", { name: "a", harness: "codex", colour: "red" }], 400, /colour/],
    [["POST", "/seats", { name: "x".repeat(5_000_000) }], 413, /over 2 MB/],
  ];
  for (const [request, status, message] of cases) {
    expect(await rest(...request), request[1]).toEqual({
      status,
      body: { error: { code: expect.any(String), message: expect.stringMatching(message) } },
    });
  }
});

test("the OpenAPI document has every route, each under a name of its own", async () => {
  const { runtime } = await openTestStore();
  const { paths } = (await restClient(runtime)("GET", "/openapi.json")).body;
  const names = ROUTES.map(({ method, path }) => paths[`/api/v1${path}`][method.toLowerCase()].operationId);
  expect(new Set(names).size).toBe(ROUTES.length);
  expect(paths["/api/v1/seats/{name}/actions"].post.parameters).toMatchObject([
    { name: "name", in: "path" },
    { name: "Idempotency-Key", in: "header" },
  ]);
});

test("the change stream needs a credential, and reports a write made through another connection", async () => {
  const { runtime, token } = await openAdmin();
  const open = (headers = {}) =>
    streamChanges(runtime, new Request("http://127.0.0.1/api/v1/changes", { headers }));
  expect((await open()).status).toBe(401);

  const events = (await open({ authorization: `Bearer ${token}` }))
    .body!.pipeThrough(new TextDecoderStream())
    .getReader();
  expect((await events.read()).value).toContain("event: ready");
  const other = (await openRuntime(runtime.env)).runtime;
  await other.store.write((tx) => recordChange(tx, other, "mail", "some-seat"));
  await other.store.close();
  expect((await events.read()).value).toBe(
    'event: changes\ndata: [{"topic":"mail","seatId":"some-seat"}]\n\n',
  );
  await events.cancel();
});
