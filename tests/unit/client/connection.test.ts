import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { locateServer } from "@/lib/client/connection";

function homeWith(content: string | null) {
  const WATCHBILL_HOME = mkdtempSync(join(process.env.HOME!, "client-"));
  if (content !== null) writeFileSync(join(WATCHBILL_HOME, "credentials.json"), content);
  return { WATCHBILL_HOME };
}
const CREDENTIALS = JSON.stringify({
  url: "http://127.0.0.1:5000",
  token: "script",
  machineToken: "machine",
});

test("local commands use what the server left, even after an editor has saved it", () => {
  const env = homeWith(`\uFEFF${CREDENTIALS}\r\n`);
  expect(locateServer(env, "script")).toEqual({ url: "http://127.0.0.1:5000", token: "script" });
  expect(locateServer({ ...env, WATCHBILL_URL: "http://localhost:5000/" }, "machine")).toEqual({
    url: "http://localhost:5000",
    token: "machine",
  });
});

test("the local token is not offered to another server", () => {
  for (const WATCHBILL_URL of ["https://watchbill.example", "http://127.0.0.1:5001"]) {
    const env = { ...homeWith(CREDENTIALS), WATCHBILL_URL };
    expect(() => locateServer(env, "script")).toThrow("Set WATCHBILL_TOKEN");
    expect(locateServer({ ...env, WATCHBILL_TOKEN: " own\n" }, "script").token).toBe("own");
  }
});

test("each fault names its remedy", () => {
  expect(() => locateServer(homeWith(null), "script")).toThrow("watchbill serve");
  expect(() => locateServer(homeWith("{broken"), "script")).toThrow("watchbill serve");
  expect(() => locateServer({ ...homeWith(null), WATCHBILL_URL: "localhost:4747" }, "script")).toThrow(
    "such as http://",
  );
  expect(() => locateServer({ ...homeWith(CREDENTIALS), WATCHBILL_TOKEN: "wb_…" }, "script")).toThrow(
    "Copy it again",
  );
});
