import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import Database from "better-sqlite3";
import { ADMIN, addPerson, signIn } from "../support/browser";
import type { TestServer } from "../support/server";
import { expect, THOROUGH, test } from "./fixtures";

const credentialsOf = (server: TestServer) =>
  JSON.parse(readFileSync(join(server.home, ".watchbill", "credentials.json"), "utf8"));

/** Through node:http, since fetch does not let a caller choose Host. */
async function ask(server: TestServer, path: string, headers: Record<string, string>, method = "GET") {
  const [response] = await once(request(server.url + path, { method, headers }).end(), "response");
  return (response as IncomingMessage).resume();
}

test("a foreign Host or Origin is refused on every kind of path, even with a token", async ({ server }) => {
  const authorization = `Bearer ${credentialsOf(server).token}`;
  for (const path of ["/setup", "/icon.svg", "/api/healthz", "/api/auth/csrf", "/api/v1/me"]) {
    expect((await ask(server, path, { authorization })).statusCode, path).toBe(200);
    expect((await ask(server, path, { authorization, host: "other.test" })).statusCode, path).toBe(403);
    expect((await ask(server, path, { authorization, origin: "http://other.test" })).statusCode, path).toBe(
      403,
    );
  }
  for (const [path, status] of Object.entries({ "/api/v1/seats/%E0": 400, "/api/nothing": 404 })) {
    const { statusCode, headers } = await ask(server, path, { authorization });
    expect([statusCode, headers["content-type"]]).toEqual([status, "application/json"]);
  }
  const { headers } = await ask(server, "/setup", {});
  expect(headers["content-security-policy"]).toMatch(
    /script-src 'self' 'nonce-[^']+' 'strict-dynamic';.*frame-ancestors 'none'/,
  );
  expect(headers["x-content-type-options"]).toBe("nosniff");
});

test("behind an HTTPS proxy, links and cookies are the public URL's", async ({ launch }) => {
  const server = await launch({ env: { WATCHBILL_PUBLIC_URL: "https://wb.test" } });
  expect(server.setupLink).toMatch(/^https:\/\/wb\.test\/setup\?/);
  const cookie = async (headers: Record<string, string>) =>
    (await ask(server, "/api/auth/csrf", headers)).headers["set-cookie"]![0];
  expect(await cookie({ host: "wb.test" })).toMatch(/HttpOnly; Secure/);
  expect(await cookie({})).not.toContain("Secure");
  expect((await ask(server, "/", { host: "wb.test" })).headers.location).toBe("/setup");
});

for (const signal of ["SIGINT", "SIGTERM"] as const) {
  test(
    `${signal} stops it cleanly with a page open, and a restart keeps the session`,
    signal === "SIGINT" ? THOROUGH : {},
    async ({ page, server, launch }) => {
      await addPerson(server, ADMIN.name, "admin");
      await signIn(page, server);
      await expect(page.getByText("Live", { exact: true })).toBeVisible();
      const credentials = credentialsOf(server);
      expect(await server.signal(signal)).toMatchObject({ code: 0, stderr: "" });

      const again = await launch({ home: server.home, args: ["--port", new URL(server.url).port] });
      expect(again.setupLink).toBeNull();
      expect(credentialsOf(again)).toEqual(credentials);
      await page.reload();
      await expect(page.getByRole("button", { name: "Account: ada" })).toBeVisible();
    },
  );
}

test(
  "a start that cannot work says why, and leaves the running server's link alone",
  THOROUGH,
  async ({ server, launch }) => {
    const refused = async (args: string[], message: string) =>
      expect(await server.cli(args)).toEqual({
        code: 1,
        stdout: "",
        stderr: expect.stringContaining(message),
      });
    await refused(["serve", "--port", new URL(server.url).port], "already in use");
    await refused(["serve", "--port", "70000"], "--port must be a whole number");
    await refused(["serve", "--port", "0"], `in use by the server at ${server.url}`);
    await expect(launch({ args: ["--watch", "no-such-folder"] })).rejects.toThrow("no-such-folder");
    await refused(["token", "create", "--role", "root"], "viewer");
    await refused(["reset-password"], "no admin yet");
    expect(await (await fetch(server.setupLink!)).text()).toContain("Create the admin");

    const foreign = join(server.home, "shop.db");
    new Database(foreign).exec("CREATE TABLE orders (id)").close();
    await expect(launch({ env: { WATCHBILL_DATABASE_URL: `file:${foreign}` } })).rejects.toThrow(
      "another program's tables (orders)",
    );
  },
);
