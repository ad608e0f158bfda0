import { mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { fingerprint } from "@/scripts/launch/fingerprint.mjs";
import { isInstalled } from "@/scripts/launch/install.mjs";
import { isSupportedNode } from "@/scripts/launch/node-version.mjs";
import { scratchFolder } from "../../support/store";

function checkout() {
  const root = scratchFolder();
  const write = (path: string, content: unknown) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), JSON.stringify(content));
  };
  return { root, write };
}

test("a fingerprint follows content and names, not times or hidden files", () => {
  const { root, write } = checkout();
  const take = () => fingerprint(root, ["lib", "absent"]);
  write("lib/deep/a.ts", 1);
  const first = take();
  utimesSync(join(root, "lib/deep/a.ts"), 0, 0);
  write("lib/.DS_Store", 1);
  write("docs/page.md", 1);
  expect(take()).toBe(first);

  write("lib/deep/a.ts", 2);
  const edited = take();
  renameSync(join(root, "lib/deep/a.ts"), join(root, "lib/deep/b.ts"));
  expect(new Set([first, edited, take()]).size).toBe(3);
});

test("dependencies are installed when npm's record matches the lock file and the folders are there", () => {
  const { root, write } = checkout();
  const record = (version: string) =>
    write("node_modules/.package-lock.json", { packages: { "node_modules/a": { version } } });
  write("package-lock.json", {
    packages: {
      "": {},
      "node_modules/a": { version: "2" },
      "node_modules/for-windows": { version: "1", optional: true },
    },
  });
  write("node_modules/a/package.json", {});
  expect(isInstalled(root)).toBe(false);
  record("1");
  expect(isInstalled(root)).toBe(false);
  record("2");
  expect(isInstalled(root)).toBe(true);
  rmSync(join(root, "node_modules/a"), { recursive: true });
  expect(isInstalled(root)).toBe(false);
});

test("Node is accepted from 20.19, and from 22.12 after that", () => {
  const versions = ["18.20.8", "20.9.0", "20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "24.0.0"];
  expect(versions.filter(isSupportedNode)).toEqual(["20.19.0", "22.12.0", "24.0.0"]);
});
