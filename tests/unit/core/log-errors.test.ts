import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import { describeError } from "@/lib/core/log-errors";

const TOKEN = `wb_${"xyzzy".padEnd(43, "A1")}`;

function thrownBy(work: () => unknown) {
  try {
    return work();
  } catch (error) {
    return error;
  }
}

test.for<[string, unknown, string]>([
  [
    "a database's address",
    new Error("no route to postgres://me:xyzzy@x@db:5432/team?password=xyzzy"),
    "postgres://db:5432",
  ],
  [
    "a webhook",
    new WatchbillError("unavailable", "Cannot reach https://hooks.test/T0/xyzzy"),
    "https://hooks.test",
  ],
  ["a token", new WatchbillError("forbidden", `Refused ${TOKEN}`), "Refused [REDACTED]"],
  ["a header", new Error("bad header: Bearer xyzzy-and-more"), "Bearer …"],
  ["a parser's excerpt", thrownBy(() => JSON.parse('{"a": "b",\n"c": xyzzy "d"}')), "Unexpected token"],
  [
    "a rejected value",
    new Error('column "seq" cannot hold "a "xyzzy" b" at all'),
    "column seq cannot hold … at all",
  ],
  ["a value of several lines", new Error("cannot hold 'a\n    at xyzzy"), "cannot hold …"],
  [
    "a schema's input",
    z.strictObject({ id: z.int() }).safeParse({ id: "xyzzy", xyzzy: 1 }).error,
    "invalid_type at id",
  ],
  [
    "a program's arguments",
    thrownBy(() => execFileSync(process.execPath, ["--xyzzy"], { stdio: "pipe" })),
    "Command failed",
  ],
  [
    "a cause and its fields",
    new Error("outer", { cause: Object.assign(new Error("inner"), { detail: "xyzzy" }) }),
    "inner",
  ],
  ["what is no error", { row: "xyzzy" }, "other than an error"],
])("a logged error says what failed, without %s", ([, error, kept]) => {
  const logged = JSON.stringify(describeError(error));
  expect(logged).toContain(kept);
  expect(logged).not.toContain("xyzzy");
});

test("a system error keeps its path, code and frames", () => {
  expect(describeError(thrownBy(() => readFileSync("/no/such/file")))).toMatchObject({
    code: "ENOENT",
    message: expect.stringContaining("/no/such/file"),
    stack: expect.stringContaining("log-errors.test.ts"),
  });
});
