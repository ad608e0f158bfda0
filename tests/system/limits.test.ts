import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { LIMITS } from "@/lib/limits/limits";
import { startServer } from "../support/server";

const MB = 2 ** 20;
const DEEP = `{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;

async function serve(env: Record<string, string>) {
  const server = await startServer({ env });
  onTestFinished(server.stop);
  const made = await server.cli(["token", "create", "--role", "admin", "--json"]);
  const admin = { authorization: `Bearer ${JSON.parse(made.stdout).token}` };
  const send = (path: string, headers: Record<string, string>, body?: BodyInit) =>
    fetch(server.url + path, { method: body ? "POST" : "GET", headers, body, redirect: "manual" });
  async function tokenFor(grant: object) {
    const { token } = await (await send("/api/v1/tokens", admin, JSON.stringify(grant))).json();
    return { authorization: `Bearer ${token}` };
  }
  function post(path: string, headers: Record<string, string>) {
    const { host, hostname, port } = new URL(server.url);
    const socket = connect(Number(port), hostname);
    onTestFinished(() => void socket.destroy());
    const fields = Object.entries({ host, connection: "close", ...headers }).map((field) => field.join(": "));
    socket.write(`POST ${path} HTTP/1.1\r\n${fields.join("\r\n")}\r\n\r\n`);
    return socket;
  }
  return { server, admin, send, tokenFor, post };
}

test("what is past a limit is refused in time for its sender to hear", { timeout: 180_000 }, async () => {
  const { server, admin, send, tokenFor, post } = await serve({
    WATCHBILL_RATE_LIMIT: "1",
    WATCHBILL_ANONYMOUS_RATE_LIMIT: "1",
    WATCHBILL_TRUST_PROXY: "1",
  });
  const machine = await tokenFor({ host: "laptop" });
  const signed = { "x-hub-signature-256": `sha256=${"0".repeat(64)}` };
  await send("/api/v1/github/webhook", admin, "{}");
  const { bodyBytes } = LIMITS;
  const ways: [path: string, headers: Record<string, string>, limit: number][] = [
    ["/api/v1/seats", admin, bodyBytes.json],
    ["/api/mcp", machine, bodyBytes.json],
    ["/api/v1/join", {}, bodyBytes.json],
    ["/api/v1/github/webhook/events", signed, bodyBytes.githubDelivery],
    ["/api/auth/callback/password", {}, bodyBytes.form],
    ["/sign-in", {}, bodyBytes.form],
    ["/api/v1/batches", machine, bodyBytes.batch],
    ["/api/v1/uploads", admin, bodyBytes.upload],
  ];
  for (const [path, headers, limit] of ways) {
    const [announced] = await once(post(path, { ...headers, "content-length": String(limit + 1) }), "data");
    expect.soft(String(announced), path).toMatch(/^HTTP\/1.1 413 /);
    if (limit > 5 * MB) continue;
    // A client that reads nothing until it has sent all, and does not say how much that is.
    const socket = post(path, { ...headers, "transfer-encoding": "chunked" });
    const chunk = `${(16 * MB).toString(16)}\r\n${"x".repeat(16 * MB)}\r\n0\r\n\r\n`;
    await new Promise((sent) => socket.write(chunk, sent));
    const answer = await text(socket).catch(String);
    expect
      .soft(answer, path)
      .toMatch(path === "/sign-in" ? /^HTTP\/1.1 303 / : /^HTTP\/1.1 413 .*too_large/s);
  }

  const gzip = { ...admin, "content-encoding": "gzip" };
  const batch = {
    version: 1,
    path: "/deep",
    follows: null,
    cursor: { offset: 1, fingerprint: "" },
    opening: null,
  };
  const lost = { torn: 0, oversize: 0, undecodable: 0, tornTail: false };
  const deepRecord = JSON.stringify({ ...batch, stamp: null, modifiedAt: 0, lost, records: [DEEP] });
  const cases: [Parameters<typeof send>, number, RegExp][] = [
    [["/api/v1/seats", admin, DEEP], 413, /32 levels/],
    [["/api/mcp", machine, DEEP], 413, /32 levels/],
    [["/api/v1/batches", machine, deepRecord], 413, /nests too deep/],
    [["/api/mcp", machine, "[{},{}]"], 400, /one message/],
    [["/api/v1/seats", gzip, gzipSync(" ".repeat(50 * MB))], 413, /unpacked/],
    [["/api/v1/seats", gzip, "{}"], 400, /not the gzip/],
    [["/api/v1/seats", { ...admin, "content-encoding": "br" }, "{}"], 400, /gzip/],
    [["/api/v1/seats", gzip, gzipSync('{"name": "ada", "harness": "codex"}')], 201, /ada/],
    [[`/api/v1/seats?${"x".repeat(LIMITS.urlBytes)}`, admin], 414, /URL/],
    [["/api/v1/seats", { ...admin, "x-long": "x".repeat(LIMITS.headerBytes) }], 431, /^$/],
  ];
  for (const [request, status, message] of cases) {
    const response = await send(...request);
    expect
      .soft([response.status, await response.text()], request[0].slice(0, 40))
      .toEqual([status, expect.stringMatching(message)]);
  }

  // With a proxy trusted, the header stands for the client's address.
  const from = (address: string) => ({ "x-forwarded-for": address });
  const encoding = async (headers: Record<string, string>) => {
    const response = await send("/api/v1/openapi.json", { ...admin, ...headers });
    expect(await response.json()).toHaveProperty("paths");
    return response.headers.get("content-encoding");
  };
  expect([await encoding({}), await encoding(from("192.0.2.1"))]).toEqual([null, "gzip"]);

  async function untilRefused(path: string, headers: (count: number) => Record<string, string>) {
    for (let count = 0; count < 1000; count++) {
      const response = await send(path, headers(count));
      const body = await response.text();
      if (response.status === 429) return { count, wait: response.headers.get("retry-after"), body };
    }
  }
  const [greedy, modest] = [await tokenFor({ role: "viewer" }), await tokenFor({ role: "viewer" })];
  const floods = [
    await untilRefused("/api/v1/me", () => greedy),
    await untilRefused("/api/v1/me", (count) => ({
      ...from("192.0.2.2"),
      authorization: `Bearer guess${count}`,
    })),
  ];
  expect(floods).toMatchObject([
    { wait: "1", body: expect.stringContaining("WATCHBILL_RATE_LIMIT") },
    { wait: "1", body: expect.stringContaining("WATCHBILL_ANONYMOUS_RATE_LIMIT") },
  ]);
  for (const flood of floods) expect(flood!.count).toBeGreaterThanOrEqual(LIMITS.burstSeconds);
  expect((await send("/api/v1/me", { ...modest, ...from("192.0.2.2") })).status).toBe(200);
  expect((await send("/api/healthz", from("192.0.2.2"))).status).toBe(200);
  expect((await send("/api/v1/me", from("192.0.2.3"))).status).toBe(401);
  expect(server.output()).not.toContain('"level":"error"');
});

test.skipIf(process.env.WATCHBILL_TEST_QUICK)(
  "open streams are counted until they close, and a sender that stalls is let go",
  { timeout: 180_000 },
  async () => {
    const { server, admin, tokenFor, post } = await serve({});
    const viewer = await tokenFor({ role: "viewer" });
    const stalledBody = once(post("/api/v1/seats", { ...admin, "content-length": "10" }), "data");
    const { hostname, port } = new URL(server.url);
    const stalledHead = connect(Number(port), hostname);
    stalledHead.write("GET / HTTP/1.1\r\n");
    const headAnswer = text(stalledHead);

    const open = () => fetch(`${server.url}/api/v1/changes`, { headers: viewer });
    const streams: Response[] = [];
    while (streams.length < LIMITS.open.credential) streams.push(await open());
    expect(new Set(streams.map(({ status }) => status))).toEqual(new Set([200]));
    const refused = await open();
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "5"]);
    for (const stream of streams) await stream.body!.cancel();
    await expect.poll(async () => (await open()).status, { timeout: 30_000 }).toBe(200);

    expect(await headAnswer).toMatch(/^HTTP\/1.1 408 /);
    expect(String(await stalledBody)).toMatch(/^HTTP\/1.1 503 .*retry-after/is);
  },
);
