import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { expect, onTestFinished, test } from "vitest";
import { ADMITTED, PAGES } from "../integration/access/table";
import { listen } from "../support/ports";
import { startServer } from "../support/server";
import { startWebhookListener } from "../support/webhook-listener";

const MB = 2 ** 20;
const ENDLESS_MB = 200;
const KEY = (name: string) => `plugh-${name}-key`;

/** Stands for every server that Watchbill calls. It accepts, redirects elsewhere, or answers without end. */
async function startFarEnd() {
  const elsewhere = await startWebhookListener();
  const state = { mode: "accept", calls: [] as string[], sentMb: 0, elsewhere };
  function* endless() {
    for (; state.sentMb < ENDLESS_MB; state.sentMb++) yield Buffer.alloc(MB, " ");
  }
  const server = createServer((request, response) => {
    state.calls.push(`${request.url} ${request.headers.authorization}`);
    request.resume();
    const json = { "content-type": "application/json" };
    if (state.mode === "redirect") response.writeHead(307, { location: elsewhere.url }).end();
    else if (state.mode === "flood")
      pipeline(Readable.from(endless(), { highWaterMark: 1 }), response.writeHead(200, json)).catch(() => {});
    else response.writeHead(200, json).end(JSON.stringify({ data: { viewer: { login: "octocat" } } }));
  });
  const url = await listen(server);
  onTestFinished(() => {
    server.close().closeAllConnections();
    elsewhere.close();
  });
  return Object.assign(state, { url });
}

async function serve() {
  const far = await startFarEnd();
  const env = { GITHUB_API_URL: far.url, WATCHBILL_LOG_LEVEL: "debug" };
  const oauth = { WATCHBILL_GITHUB_CLIENT_ID: "id", WATCHBILL_GITHUB_CLIENT_SECRET: KEY("oauth") };
  const server = await startServer({ env: { ...env, ...oauth } });
  onTestFinished(server.stop);
  const admin = JSON.parse((await server.cli(["token", "create", "--role", "admin", "--json"])).stdout).token;
  async function rest(route: string, body?: object, token: string = admin) {
    const [method, path] = route.split(" ");
    const request = { method, headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(body) };
    const response = await fetch(`${server.url}/api/v1${path}`, request);
    return { status: response.status, body: await response.json() };
  }

  const cookies = new Map<string, string>();
  async function browse(path: string, form?: Record<string, string>) {
    const request = { headers: { cookie: [...cookies.values()].join("; ") }, redirect: "manual" as const };
    const response = await fetch(server.url + path, {
      ...request,
      ...(form && { method: "POST", body: new URLSearchParams(form) }),
    });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.split("=")[0]!, cookie.split(";")[0]!);
    return response;
  }
  const submit = async (path: string, form: Record<string, string> = {}) =>
    browse(`/api/auth/${path}`, { ...(await (await browse("/api/auth/csrf")).json()), ...form });
  return { far, server, admin, rest, browse, submit };
}

test.skipIf(process.env.WATCHBILL_TEST_QUICK)(
  "only an admin sets an address, no redirect or endless answer is followed, and no key is kept or shown",
  {
    timeout: 300_000,
  },
  async () => {
    const { far, server, admin, rest, browse, submit } = await serve();
    const seat = (await rest("POST /seats", { name: "bot", harness: "codex" })).body.token;
    await rest("POST /seats", { name: "twin", harness: "codex" });
    const operator = (await rest("POST /tokens", { role: "operator" })).body.token;

    async function testWake(name: string) {
      const { id } = (await rest(`POST /seats/${name}/actions`, { kind: "wake" })).body;
      await expect
        .poll(async () => (await rest(`GET /actions/${id}`)).body.finishedAt, { timeout: 60_000 })
        .toBeTruthy();
    }
    async function signInWithGithub() {
      const { searchParams } = new URL((await submit("signin/github")).headers.get("location")!);
      const reply = { code: "code", state: searchParams.get("state")!, iss: `${far.url}/login/oauth` };
      await browse(`/api/auth/callback/github?${new URLSearchParams(reply)}`);
    }
    const model = (kind: string) => ({
      set: [`PUT /models/${kind}`, { url: `${far.url}/${kind}`, model: "small", key: KEY(kind) }] as const,
      call: () => rest(`POST /models/${kind}/test`, { url: `${far.url}/${kind}`, model: "small" }),
    });
    /** Every address that the server calls. GitHub's two come from its environment, which no request can change. */
    const outbound = (name: string) => ({
      alerts: {
        set: ["PATCH /alerts", { webhookUrl: `${far.url}/${KEY("alerts")}` }] as const,
        call: () => rest("POST /alerts/test"),
      },
      wake: {
        set: [`PATCH /seats/${name}/wake`, { webhookUrl: `${far.url}/?${KEY("wake")}` }] as const,
        call: () => testWake(name),
      },
      embeddings: model("embeddings"),
      chat: model("chat"),
      github: {
        set: ["PUT /github", { token: KEY("github") }] as const,
        call: () => rest("PUT /github", { token: KEY("github") }),
      },
      oauth: { set: null, call: signInWithGithub },
    });

    const shownOnce: string[] = [admin, seat, operator, (await rest("POST /github/webhook")).body.secret];
    // A second test of one seat's wake would be taken for a double click.
    for (const [mode, woken] of Object.entries({ flood: "twin", redirect: "bot" })) {
      for (const [name, { set, call }] of Object.entries(outbound(woken))) {
        far.mode = "accept";
        if (set) {
          for (const token of [operator, seat])
            expect((await rest(set[0], set[1], token)).status, name).toBe(403);
          const { status, body } = await rest(set[0], set[1]);
          expect(status, JSON.stringify(body)).toBe(200);
          if (name === "wake") shownOnce.push(body.webhook.secret);
        }
        Object.assign(far, { mode, calls: [], sentMb: 0 });
        await call();
        expect(far.calls.join(), `${name} is called`).toContain(set ? KEY(name) : "/access_token");
        expect(far.sentMb, name).toBeLessThan(ENDLESS_MB);
        expect(far.elsewhere.received, name).toEqual([]);
      }
    }

    const person = { name: "ada", password: KEY("password") };
    const link = new URL(server.setupLink!).searchParams.get("token")!;
    await rest("POST /setup", { ...person, token: link });
    await submit("callback/password", person);
    const seen: Record<string, string> = {};
    const reads = Object.keys(ADMITTED).flatMap((route) =>
      route.startsWith("GET") ? `/api/v1${route.slice(4)}` : [],
    );
    const pages = Object.keys(PAGES).filter((page) => /^\/(settings|seats)\//.test(page));
    for (const path of [...reads, ...pages, "/api/metrics", "/api/auth/providers"])
      seen[path] = await (await browse(path.replace(/[{[]name[}\]]/, "bot"))).text();
    expect(seen["/api/v1/audit"]).toContain("wakes.route");
    const home = join(server.home, ".watchbill");
    for (const file of readdirSync(home).filter((name) => name.startsWith("watchbill.db")))
      seen.database += readFileSync(join(home, file), "latin1");
    expect(seen.database).toContain("wakes.route");
    seen.log = server.output().replace(server.setupLink!, "");
    expect(seen.log).toContain("/api/v1/alerts/test");

    const secrets = [...shownOnce, link, "plugh-"];
    const found = Object.entries(seen).flatMap(([place, text]) =>
      secrets.filter((secret) => text.includes(secret)).map((secret) => `${secret} in ${place}`),
    );
    expect(found).toEqual([]);
  },
);
