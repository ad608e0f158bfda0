import { existsSync, readdirSync } from "node:fs";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { openSandbox } from "@/lib/demo/machine/sandbox";

test("neither the hook, the collector nor `serve` loads any of the demo", async () => {
  const { metafile } = await build({
    entryPoints: ["cli/hook.ts", "cli/serve.ts", "lib/collector/worker.ts"],
    ...{ bundle: true, write: false, metafile: true, outdir: "unwritten", packages: "external" },
    ...{ platform: "node", format: "esm", logLevel: "silent" },
  });
  const loaded = Object.keys(metafile.inputs);
  expect(loaded).toContain("lib/server/start.ts");
  expect(loaded.filter((path) => path.includes("demo"))).toEqual([]);
});

test("the sandbox takes from the user's environment only the time zone and git", () => {
  const given = {
    PATH: process.env.PATH,
    TZ: "Europe/London",
    HOME: "/home/ada",
    GITHUB_TOKEN: "x",
    TMUX: "y",
  };
  const { home, bin, env, remove } = openSandbox(given);
  onTestFinished(remove);
  expect(Object.entries(env).filter(([, value]) => !value?.startsWith(home))).toEqual([
    ["TZ", "Europe/London"],
  ]);
  expect(readdirSync(bin)).toEqual(["git"]);
  remove();
  expect(existsSync(home)).toBe(false);
});
