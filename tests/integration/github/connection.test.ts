import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { connectGithub, getGithub, githubLogin } from "@/lib/github/connection";
import { peekLive, readLive } from "@/lib/github/live";
import { TOKEN } from "@/tests/support/github";
import { restClient } from "@/tests/support/rest";
import { scratchFolder } from "@/tests/support/store";
import { refs, withGithub } from "./setup";

/** The server's PATH is one scratch folder, in which `installGh` puts a script. */
async function setUp(inherited: string | null = null) {
  const test = await withGithub({ private: true, issues: [{ number: 1 }] }, inherited);
  const bin = scratchFolder();
  const runtime = { ...test.runtime, env: { ...test.runtime.env, PATH: bin } };
  const client = async (role: "admin" | "operator" | "viewer") =>
    restClient(runtime, await test.tokenFor({ kind: "script", role }));
  const calls = join(bin, "calls");
  const installGh = (script: string) =>
    writeFileSync(join(bin, "gh"), `#!/bin/sh\necho "$@" >> '${calls}'\n${script}\n`, { mode: 0o755 });
  return { ...test, runtime, client, admin: await client("admin"), installGh, calls };
}

it("verifies, seals and uses a pasted token, and forgets it on request", async () => {
  const { admin, readOne, runtime, store } = await setUp();
  expect((await readOne(1)).failure?.cause).toBe("not-connected");
  const status = { source: "pasted", login: "octocat", host: "127.0.0.1", fault: null };
  expect(await admin("PUT", "/github", { token: ` ${TOKEN}\r\n` })).toEqual({ status: 200, body: status });
  expect(await githubLogin(runtime)).toBe("octocat");
  expect((await peekLive(runtime, refs(1))).refs.size).toBe(0);
  expect((await readOne(1, { maxAgeMs: 60_000 })).value?.state).toBe("open");
  const rows = [await store.read.setting.findMany(), await store.read.auditEntry.findMany()];
  expect(JSON.stringify(rows)).not.toContain(TOKEN);

  expect((await admin("DELETE", "/github")).body).toMatchObject({ source: "none", login: null });
  expect((await readOne(1, { maxAgeMs: 60_000 })).failure?.cause).toBe("not-connected");
  const audit = await store.read.auditEntry.findMany({ where: { action: { startsWith: "github." } } });
  expect(audit.map(({ action, target }) => `${action} ${target}`).sort()).toEqual([
    "github.connect octocat",
    "github.disconnect octocat",
  ]);
});

it("keeps the working token when a new one is malformed, rejected or cannot be verified", async () => {
  const { admin, github, readOne } = await setUp();
  await admin("PUT", "/github", { token: TOKEN });
  for (const body of [
    {},
    { token: "" },
    { token: "two words" },
    { token: TOKEN, useGh: true },
    { token: "revoked" },
  ]) {
    expect((await admin("PUT", "/github", body)).status).toBe(400);
  }
  github.fail("down");
  expect((await admin("PUT", "/github", { token: "other" })).body.error).toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("not saved"),
  });
  github.fail(null);
  expect((await admin("GET", "/github")).body.fault).toBeNull();
  expect((await readOne(1)).failure).toBeNull();
});

it("lets an admin override a bad GITHUB_TOKEN, but not remove it", async () => {
  const { admin, readOne } = await setUp("revoked");
  await readOne(1);
  expect((await admin("GET", "/github")).body).toMatchObject({
    source: "environment",
    fault: { cause: "bad-token" },
  });
  expect((await admin("DELETE", "/github")).status).toBe(409);
  expect((await admin("PUT", "/github", { token: TOKEN })).body).toMatchObject({
    source: "pasted",
    fault: null,
  });
  expect((await readOne(1)).failure).toBeNull();
});

it("does not hold a late failure of the old token against the new one", async () => {
  const { system, github, readOne, runtime } = await setUp("revoked");
  github.fail("slow");
  const late = readOne(1);
  await vi.waitFor(() => expect(github.requests).toHaveLength(1), { timeout: 20_000 });
  github.fail(null);
  await connectGithub(system, { token: TOKEN });
  await github.close();
  expect((await late).failure?.cause).toBe("down");
  expect(await getGithub(system, {})).toMatchObject({ login: "octocat", fault: null });
  expect((await peekLive(runtime, refs(1))).refs.size).toBe(0);
});

it("sends a stored token only to the GitHub that verified it", async () => {
  const { system, github } = await setUp();
  await connectGithub(system, { token: TOKEN });
  const moved = { ...system, env: { GITHUB_API_URL: `${github.url}/api/v3` } };
  github.requests.length = 0;
  await readLive(moved, refs(1));
  expect(new Set(github.requests.map(({ token }) => token))).toEqual(new Set([null]));
  for (const ctx of [moved, { ...system, secret: "another home's" }]) {
    expect(await getGithub(ctx, {})).toMatchObject({ source: "none", fault: { cause: "bad-token" } });
  }
});

it("tells the state to anyone signed in, and lets only an admin change it or run gh", async () => {
  const { client, runtime, installGh, calls, github, readOne } = await setUp();
  installGh(`echo ${TOKEN}`);
  const operator = await client("operator");
  expect((await restClient(runtime)("GET", "/github")).status).toBe(401);
  expect((await (await client("viewer"))("GET", "/github")).body.source).toBe("none");
  expect((await operator("PUT", "/github", { useGh: true })).status).toBe(403);
  expect((await operator("DELETE", "/github")).status).toBe(403);
  expect(github.requests).toEqual([]);
  await readOne(1);
  expect(existsSync(calls)).toBe(false);
});

it("takes the gh CLI's token for the configured host, or says why it cannot", async () => {
  const { admin, installGh, calls } = await setUp();
  const connect = async () => (await admin("PUT", "/github", { useGh: true })).body;
  expect((await connect()).error.message).toContain("not on the server's PATH");
  installGh("echo 'no oauth token found' >&2; exit 1");
  expect((await connect()).error.message).toContain("gh auth login");
  installGh(`echo ${TOKEN}`);
  expect(await connect()).toMatchObject({ source: "gh", login: "octocat" });
  expect(readFileSync(calls, "utf8")).toBe("auth token --hostname 127.0.0.1\n".repeat(2));
});
