import { describe, expect, test } from "vitest";
import { refusalOf } from "@/lib/server/guard";
import { localUrl, readServerSettings } from "@/lib/server/settings";

const local = readServerSettings({}, {});

describe("Host", () => {
  test.each(["127.0.0.1:4747", "localhost:4747", "LOCALHOST", "[::1]:4747"])("%s is this machine", (host) => {
    expect(refusalOf(local, { host })).toBeNull();
  });

  test.each([
    "other.test",
    "localhost.other.test",
    "127.0.0.1.other.test",
    "other.test@localhost",
    "localhost/x",
    "192.0.2.7",
    "",
    undefined,
  ])("%s is refused by default", (host) =>
    expect(refusalOf(local, { host })).toContain("WATCHBILL_ALLOWED_HOSTS"),
  );

  test("a server open to the network answers to addresses and to the names it was given", () => {
    const env = {
      WATCHBILL_PUBLIC_URL: "https://wb.test",
      WATCHBILL_ALLOWED_HOSTS: "One.test, two.test:8080",
    };
    const open = readServerSettings(env, { host: "0.0.0.0" });
    for (const host of ["192.0.2.7:4747", "[2001:db8::1]", "wb.test", "one.test:4747", "two.test"]) {
      expect(refusalOf(open, { host })).toBeNull();
    }
    expect(refusalOf(open, { host: "sub.wb.test" })).not.toBeNull();
  });
});

describe("Origin", () => {
  const host = "localhost:4747";

  test("must be the host that was asked", () => {
    expect(refusalOf(local, { host, origin: "http://localhost:4747" })).toBeNull();
    for (const origin of ["http://localhost:3000", "https://other.test", "null", ""]) {
      expect(refusalOf(local, { host, origin })).toContain("own pages");
    }
  });

  test("names a proxy that dropped Host as the cause", () => {
    const proxied = readServerSettings({ WATCHBILL_PUBLIC_URL: "https://wb.test" }, {});
    expect(refusalOf(proxied, { host, origin: "https://wb.test" })).toContain("proxy");
  });
});

describe("settings", () => {
  test("the flag beats the variable, which beats the default", () => {
    expect(local).toMatchObject({ host: "127.0.0.1", port: 4747 });
    expect(readServerSettings({ WATCHBILL_PORT: "5000" }, {}).port).toBe(5000);
    expect(readServerSettings({ WATCHBILL_PORT: "5000" }, { port: "0" }).port).toBe(0);
  });

  test.each(["", "-1", "65536", "80.5", "1e3", "0x50", "http"])("--port %j is refused", (port) => {
    expect(() => readServerSettings({}, { port })).toThrow("--port must be a whole number");
  });

  test("a refusal names the setting at fault", () => {
    expect(() => readServerSettings({ WATCHBILL_PORT: "x" }, {})).toThrow("WATCHBILL_PORT");
    for (const host of ["", "localhost:80", "http://localhost"]) {
      expect(() => readServerSettings({}, { host })).toThrow("--host");
    }
    for (const url of ["wb.test", "https://wb.test/watchbill", "ftp://wb.test"]) {
      expect(() => readServerSettings({ WATCHBILL_PUBLIC_URL: url }, {})).toThrow("WATCHBILL_PUBLIC_URL");
    }
    expect(() => readServerSettings({ WATCHBILL_ALLOWED_HOSTS: "*" }, {})).toThrow("WATCHBILL_ALLOWED_HOSTS");
  });

  test("the local URL is one that a client can open", () => {
    expect(localUrl("0.0.0.0", 4747)).toBe("http://127.0.0.1:4747");
    expect(localUrl(readServerSettings({}, { host: "[::1]" }).host, 4747)).toBe("http://[::1]:4747");
  });
});
