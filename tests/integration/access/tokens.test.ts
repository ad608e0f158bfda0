import { statSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createToken, listTokens, revokeToken } from "@/lib/auth/tokens";
import { credentialsPath, readCredentials } from "@/lib/client/credentials";
import { leaveCredentials } from "@/lib/server/local-credentials";
import { restClient } from "../../support/rest";
import { insertSeat } from "../../support/rows";
import { openTestStore } from "../../support/store";

test("a token is shown once, stored hashed, and refused from the request after its revocation", async () => {
  const { runtime, system, store, clock } = await openTestStore();
  const { id, token } = await createToken(system, { role: "reader", label: "nightly" });
  const me = () => restClient(runtime, token)("GET", "/me");
  expect((await me()).body).toMatchObject({ kind: "script", name: "nightly", role: "reader" });
  expect(
    JSON.stringify([await store.read.token.findMany(), await store.read.auditEntry.findMany()]),
  ).not.toContain(token);

  clock.advance(1);
  await revokeToken(system, { id });
  for (let n = 0; n < 3; n++) expect(await me()).toMatchObject({ status: 401 });
  // A script that keeps trying does not fill the log.
  expect(await store.read.auditEntry.count({ where: { outcome: "denied" } })).toBe(1);
});

test("a token is for exactly one role, seat or machine, and a script cannot take a seat's name", async () => {
  const { runtime, system } = await openTestStore();
  await insertSeat(runtime, "builder");
  await expect(createToken(system, {})).rejects.toThrow("exactly one");
  await expect(createToken(system, { role: "viewer", seat: "builder" })).rejects.toThrow("exactly one");
  await expect(createToken(system, { seat: "nobody" })).rejects.toMatchObject({ code: "not_found" });
  await expect(createToken(system, { role: "operator", label: "Builder" })).rejects.toThrow("A seat is");
});

test("tokens made in the same instant are each listed once", async () => {
  const { system } = await openTestStore();
  for (const label of ["a", "b", "c"]) await createToken(system, { role: "viewer", label });
  const first = await listTokens(system, { limit: 2 });
  const rest = await listTokens(system, { cursor: first.nextCursor! });
  expect([...first.tokens, ...rest.tokens].map(({ label }) => label).sort()).toEqual(["a", "b", "c"]);
});

test("a machine's token can act as the seats of its own host, and a seat's as no other", async () => {
  const { runtime, tokenFor } = await openTestStore();
  const near = await insertSeat(runtime, "near", { host: "laptop" });
  await insertSeat(runtime, "far", { host: "desktop" });
  const whoAs = (token: string, seat: string) =>
    restClient(runtime, token)("GET", "/me", undefined, { "x-watchbill-seat": seat });

  const machine = await tokenFor({ kind: "machine", host: "laptop" });
  expect((await whoAs(machine, "near")).body).toMatchObject({ kind: "seat", name: "near" });
  expect(await whoAs(machine, "far")).toMatchObject({ status: 403 });
  expect((await whoAs(await tokenFor({ kind: "seat", seatId: near.id }), "far")).body).toMatchObject({
    name: "near",
  });
  expect((await whoAs(await tokenFor({ kind: "script", role: "admin" }), "far")).body).toMatchObject({
    kind: "script",
  });
});

test("local credentials are private, outlast a restart, and are replaced once revoked or damaged", async () => {
  const { runtime, system } = await openTestStore();
  const start = async (url: string) => {
    await leaveCredentials(system, url);
    return readCredentials(runtime.env)!;
  };
  const first = await start("http://127.0.0.1:4747");
  expect(statSync(credentialsPath(runtime.env)).mode & 0o777).toBe(0o600);
  expect((await restClient(runtime, first.token)("GET", "/me")).body).toMatchObject({ role: "operator" });
  expect(await start("http://127.0.0.1:4748")).toEqual({ ...first, url: "http://127.0.0.1:4748" });

  const script = (await listTokens(system, {})).tokens.find(({ kind }) => kind === "script")!;
  await revokeToken(system, { id: script.id });
  const renewed = await start(first.url);
  expect(renewed.token).not.toBe(first.token);
  expect(renewed.machineToken).toBe(first.machineToken);

  writeFileSync(credentialsPath(runtime.env), "{");
  const { machineToken } = await start(first.url);
  expect((await restClient(runtime, machineToken)("GET", "/me")).body).toMatchObject({
    kind: "machine",
    name: runtime.host,
  });
});
