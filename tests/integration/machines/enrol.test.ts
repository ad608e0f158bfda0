import { expect, test } from "vitest";
import { createCode } from "@/lib/machines/codes";
import { reportOwnMachine } from "@/lib/machines/heartbeat";
import { removeMachine } from "@/lib/machines/remove";
import { restClient } from "../../support/rest";
import { openTestStore } from "../../support/store";

async function openDoor() {
  const t = await openTestStore();
  const enrol = (code: string, hostname = "laptop", address = "10.0.0.1") =>
    restClient(t.runtime)("POST", "/machines", { code, hostname }, { "x-watchbill-address": address });
  const codeFor = async (name?: string) => (await createCode(t.asRole("admin"), { name })).code;
  const me = (token: string) => restClient(t.runtime, token)("GET", "/me");
  return { ...t, enrol, codeFor, me };
}

test("a code works once, however it was copied, and is neither stored nor audited", async () => {
  const { enrol, codeFor, me, store } = await openDoor();
  const code = await codeFor("build-box");
  const answers = await Promise.all([enrol(` ${code.toLowerCase().replaceAll("-", " ")}`), enrol(code)]);
  const [won, lost] = answers.sort((a, b) => a.status - b.status);
  expect([won.status, lost.status, lost.body.error.message]).toEqual([
    201,
    403,
    expect.stringContaining("has been used"),
  ]);
  expect((await me(won.body.token)).body).toMatchObject({ kind: "machine", name: "build-box" });

  const audit = await store.read.auditEntry.findMany();
  expect(audit.map(({ action, outcome }) => `${action} ${outcome}`)).toEqual(
    expect.arrayContaining(["machines.code ok", "machines.enrol ok", "machines.enrol denied"]),
  );
  expect(JSON.stringify([audit, await store.read.enrolmentCode.findMany()])).not.toContain(code.slice(0, 11));
});

test("a code lapses after an hour, or when another is made for its name", async () => {
  const { enrol, codeFor, clock } = await openDoor();
  const [replaced, late] = [await codeFor("box"), await codeFor("box")];
  expect((await enrol(replaced)).body.error.message).toContain("was replaced");
  clock.advance(3_600_000);
  expect((await enrol(late)).body.error.message).toContain("has expired");
});

test("guesses are throttled by address", async () => {
  const { enrol, codeFor, clock } = await openDoor();
  const code = await codeFor("box");
  for (let n = 0; n < 5; n++) expect((await enrol(`guess ${n}`)).status).toBe(403);
  expect(await enrol(code)).toMatchObject({
    status: 429,
    body: { error: { message: expect.stringContaining("wrong codes") } },
  });
  expect((await enrol(await codeFor("other"), "laptop", "10.0.0.2")).status).toBe(201);
  clock.advance(10 * 60_000);
  expect((await enrol(code)).status).toBe(201);
});

test("only a code made for a name in use takes it, and that revokes the old token", async () => {
  const { enrol, codeFor, me, asRole, runtime, system } = await openDoor();
  await reportOwnMachine(system);
  const old = (await enrol(await codeFor())).body;
  expect(old.name).toBe("laptop");

  const nameless = await codeFor();
  expect((await enrol(nameless)).body.error.message).toContain('"laptop" is in use');
  expect((await enrol(nameless, runtime.host)).status).toBe(403);
  expect((await enrol(nameless, "a\nb")).body.error.message).toContain("will not do as a name");
  expect((await enrol(nameless, "desk")).body.name).toBe("desk");
  await expect(codeFor(runtime.host)).rejects.toThrow("a server's own machine");
  expect((await me(old.token)).status).toBe(200);

  const again = await createCode(asRole("admin"), { name: "laptop" });
  expect(again.replaces).toBe(true);
  const renewed = (await enrol(again.code, "anything")).body;
  expect([(await me(old.token)).status, (await me(renewed.token)).body.name]).toEqual([401, "laptop"]);
});

test("removing a machine revokes its token and its unused code", async () => {
  const { enrol, codeFor, me, asRole, runtime } = await openDoor();
  const { token } = (await enrol(await codeFor("box"))).body;
  const unused = await codeFor("box");
  const remove = (name: string) => removeMachine(asRole("admin"), { name });
  expect(await remove("box")).toEqual({ name: "box", revokedTokens: 1 });
  expect([(await me(token)).status, (await enrol(unused)).status]).toEqual([401, 403]);
  await expect(remove("box")).rejects.toThrow("There is no machine");
  await expect(remove(runtime.host)).rejects.toThrow("runs a server");
});
