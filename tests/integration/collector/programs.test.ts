import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { watchFolders } from "@/lib/collector/folders";
import { startCollector } from "@/lib/collector/start";
import type { Env } from "@/lib/core/context";
import { PACKAGE_ROOT } from "@/lib/core/package-root";
import { eventually, turnsOf } from "../../support/record";
import { openTestStore, scratchFolder } from "../../support/store";
import { appendTo, claudeSession } from "../../support/transcripts";

// As deep as dist/cli, so that the bundles find the migrations.
const outdir = join(PACKAGE_ROOT, ".cache", `programs-${process.pid}`);

beforeAll(async () => {
  const entryPoints = { watchbill: "cli/main.ts", collector: "lib/collector/worker.ts" };
  await build({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
});
afterAll(() => rmSync(outdir, { recursive: true, force: true }));

const runImport = (env: Env, ...args: string[]) =>
  spawnSync(process.execPath, [join(outdir, "watchbill.js"), "import", ...args], { env, encoding: "utf8" });

describe("the collector's thread", () => {
  it("is started again after a crash, and then follows files", async () => {
    const { system } = await openTestStore();
    const folder = scratchFolder();
    await watchFolders(system, [folder]);
    const crashesOnce = join(outdir, "crashes-once.js");
    const source = `import fs from "node:fs";
      const marker = new URL("crashed", import.meta.url);
      if (!fs.existsSync(marker)) { fs.writeFileSync(marker, ""); process.exit(1); }
      await import("./collector.js");`;
    writeFileSync(crashesOnce, source);
    onTestFinished(startCollector(system, crashesOnce).stop);

    appendTo(join(folder, "a.jsonl"), claudeSession().prompt("Hello"));
    await eventually(async () => expect(await turnsOf(system)).toMatchObject([{ prompt: "Hello" }]));
  });
});

describe("watchbill import", () => {
  it("goes by content, and names what it skipped", async () => {
    const { system } = await openTestStore();
    const folder = scratchFolder();
    appendTo(join(folder, "deep", "chat.txt"), claudeSession().prompt("Hello"));
    appendTo(join(folder, "photo.jsonl"), "\0\0\0");
    const { status, stdout, stderr } = runImport(system.env, folder);

    expect([status, stdout]).toEqual([0, expect.stringContaining("Read 1 transcript, skipped 1 file.")]);
    expect(stderr).toContain("photo.jsonl is not a transcript");
    expect(await turnsOf(system)).toHaveLength(1);
  });

  it("goes on after Ctrl-C and after being killed, and loses and doubles nothing", async () => {
    const { system } = await openTestStore();
    const folder = scratchFolder();
    const FILES = 60;
    for (let n = 0; n < FILES; n++) appendTo(join(folder, `${n}.jsonl`), claudeSession().prompt(`Task ${n}`));
    async function interrupt(signal: NodeJS.Signals) {
      const child = spawn(process.execPath, [join(outdir, "watchbill.js"), "import", "--json", folder], {
        env: system.env,
      });
      const [stdout, stderr] = [child.stdout, child.stderr].map(async (stream) =>
        (await stream.toArray()).join(""),
      );
      const ended = once(child, "close");
      const before = await system.store.read.source.count();
      while ((await system.store.read.source.count()) === before && child.exitCode === null) await sleep(2);
      child.kill(signal);
      return { status: (await ended)[0], stdout: await stdout, stderr: await stderr };
    }

    const { status, stdout, stderr } = await interrupt("SIGINT");
    expect([status, JSON.parse(stdout!).interrupted]).toEqual([130, true]);
    expect(stderr).toMatch(/^Importing: 0%, 0 of 60 files.*Interrupted after \d+ of 60 files/s);
    await interrupt("SIGKILL");
    expect(runImport(system.env, folder).stdout).toMatch(/Read 60 transcripts, \d+ already archived/);
    expect(await turnsOf(system)).toHaveLength(FILES);
  });

  it("fails, with each reason, when nothing could be read", async () => {
    const { system } = await openTestStore();
    const folder = scratchFolder();
    const { status, stdout } = runImport(system.env, "--json", folder, join(folder, "typo"));

    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      imported: [],
      skipped: [
        { reason: "holds no transcript files." },
        { reason: expect.stringContaining("does not exist") },
      ],
    });
  });
});
