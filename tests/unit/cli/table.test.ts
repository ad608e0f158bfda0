import { expect, test } from "vitest";
import { table } from "@/cli/table";

test("columns line up after wide characters and combining accents", () => {
  const rows = ["日本語", "cafe\u0301", "ada"].map((name) => [name, "idle"]);
  expect(table(rows).split("\n")).toEqual(["日本語  idle", "cafe\u0301    idle", "ada     idle"]);
});
