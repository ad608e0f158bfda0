import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { explainFailure } from "@/cli/install-faults";
import { lastingNode, launcherWarnings } from "@/lib/connect/lasting-paths";
import { scratchFolder } from "../../support/store";

test.each([
  ["Cellar/node/24.1.0/bin/node", "opt/node/bin/node"],
  ["Cellar/node@22/22.16.0_1/bin/node", "opt/node@22/bin/node"],
  ["snap/node/10245/bin/node", "snap/node/current/bin/node"],
])("hooks name %s by the link that outlasts its version, if there is one", (versioned, link) => {
  const root = scratchFolder();
  expect(lastingNode(join(root, versioned))).toBe(join(root, versioned));
  mkdirSync(dirname(join(root, link)), { recursive: true });
  writeFileSync(join(root, link), "");
  expect(lastingNode(join(root, versioned))).toBe(join(root, link));
});

test("`connect` warns of npx's cache and of Windows, and of nothing else", () => {
  const script = "node_modules/watchbill/dist/cli/watchbill.cjs";
  expect(launcherWarnings(`/usr/local/lib/${script}`, "darwin")).toEqual([]);
  expect(launcherWarnings(`/home/ada/.npm/_npx/3f9a/${script}`, "linux")).toEqual([
    expect.stringContaining("npx's cache"),
  ]);
  expect(launcherWarnings(`C:\\npm\\${script}`, "win32")).toEqual([expect.stringContaining("WSL")]);
});

test("a SQLite driver built for another Node is named as the cause, however it was wrapped", () => {
  const cause = new Error("was compiled against a different Node.js version using\nNODE_MODULE_VERSION 115.");
  expect(explainFailure(new Error("Cannot open the database", { cause }))).toContain(
    "npm rebuild better-sqlite3",
  );
  expect(explainFailure(new Error("The disk is full."))).toBe("The disk is full.");
});
