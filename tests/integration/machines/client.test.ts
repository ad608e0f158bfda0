import { expect, test } from "vitest";
import { isInTheClear, locateServer } from "@/lib/client/connection";
import { readEnrolment } from "@/lib/client/enrolment";
import { chooseServer, join } from "@/lib/machines/client/join";
import { beat, reportOf } from "@/lib/machines/client/pulse";
import { handleRest } from "@/lib/rest/handle";
import { serveHandler } from "../../support/serve-handler";
import { openTestStore, scratchFolder } from "../../support/store";

const STANDING = { backlog: 0, spooled: { batches: 0, bytes: 0 }, oldestUnsentAt: null, errors: [] };

test("a machine's token in the environment takes the place of a code, and is kept for the hooks", async () => {
  const { runtime, tokenFor } = await openTestStore();
  const { url } = await serveHandler((request) => handleRest(runtime, request));
  const home = { HOME: scratchFolder() };
  const joinWith = (token: string) => {
    const env = { ...home, WATCHBILL_URL: `${url}/`, WATCHBILL_TOKEN: token };
    return join(env, chooseServer(env, {}), {});
  };
  expect(() => chooseServer(home, {})).toThrow("not enrolled");
  await expect(joinWith(await tokenFor({ kind: "script", role: "admin" }))).rejects.toThrow(
    "needs a machine's",
  );
  expect(readEnrolment(home)).toBeNull();

  const token = await tokenFor({ kind: "machine", host: "box" });
  expect(await joinWith(token)).toEqual({ url, token, host: "box" });
  expect(locateServer(home, "machine")).toEqual({ url, token });
  // A variable alone does not send the kept token elsewhere.
  const elsewhere = { ...home, WATCHBILL_URL: "http://127.0.0.1:1" };
  await expect(join(elsewhere, chooseServer(elsewhere, {}), {})).rejects.toThrow("There is no token");
});

test("a server of another version is named, and so is one too old for collectors", async () => {
  const report = reportOf({ HOME: scratchFolder() }, STANDING);
  const remarksOf = async (body: object, status: number) => {
    const { url } = await serveHandler(async () => Response.json(body, { status }));
    return (await beat({ url, token: "wb_x" }, report, 30_000)).remarks.join();
  };
  expect(await remarksOf({ version: "9.9.9", clockOffsetMs: 0, watched: [] }, 200)).toContain(
    "The server runs Watchbill 9.9.9",
  );
  expect(
    await remarksOf({ error: { code: "not_found", message: "There is no such route." } }, 404),
  ).toContain("Update the server");
  expect(await remarksOf({}, 200)).toContain("No Watchbill server answered");
  expect(await remarksOf({}, 502)).toMatch(/with 502\. .* behind its proxy/);
  expect(await remarksOf({}, 413)).toContain("Raise its limit on bodies");
});

test("only plain HTTP beyond loopback is in the clear", () => {
  const addresses = [
    "http://wb.test",
    "https://wb.test",
    "http://localhost:4747",
    "http://127.0.0.2",
    "http://[::1]",
  ];
  expect(addresses.filter(isInTheClear)).toEqual(["http://wb.test"]);
});
