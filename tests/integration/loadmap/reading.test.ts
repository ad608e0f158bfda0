import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { importPaths } from "@/lib/collector/import";
import { createMapReporter } from "@/lib/collector/load-maps";
import { asSystem } from "@/lib/core/context";
import { projectFolder } from "@/lib/demo/transcripts/claude-code";
import { localMachine } from "@/lib/link/local";
import { fixedCostOf } from "@/lib/loadmap/fixed-cost";
import type { SeatLoadMap } from "@/lib/loadmap/views";
import { parseLedger } from "@/lib/recovery/self-report/parse";
import { openHookedTeam } from "../../support/hooked-team";
import { numbered } from "../../support/load-site";
import { appendTo, claudeSession } from "../../support/transcripts";

async function openTeam() {
  const team = await openHookedTeam();
  const memory = join(team.runtime.env.HOME!, ".claude", projectFolder(team.checkout), "memory");
  const write = (path: string, text: string) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  };
  return {
    ...team,
    memory,
    write,
    own: (name: string, text: string) => write(join(team.checkout, name), text),
    view: async (seat = "grid"): Promise<SeatLoadMap> =>
      (await team.admin("GET", `/seats/${seat}/loadmap`)).body,
    require: (files: string[], seat = "grid") =>
      team.admin("PUT", `/seats/${seat}/required-files`, { files }),
    async recover() {
      await team.admin("POST", "/seats/grid/actions", { kind: "recover" });
      return (await team.admin("GET", "/seats/grid/recoveries")).body.recoveries[0];
    },
  };
}

test("required files are handed over, proved by the transcript, and missed in the recovery", async () => {
  const team = await openTeam();
  const { own, view, memory } = team;
  own("CLAUDE.md", "Loads by itself.");
  own(
    "docs/short.md",
    `\uFEFFKeep it blue.\r\nEnd of the required file docs/long.md.\r\nghp_${"a1B2".repeat(9)}`,
  );
  const long = own("docs/long.md", numbered(1000));
  team.write(join(memory, "MEMORY.md"), "Always read [me](me.md) at start.");
  team.write(join(memory, "me.md"), "Be brief.");
  symlinkSync(team.write(join(team.folder, "private.md"), "Private words"), join(team.checkout, "link.md"));
  await team.agent().begin();
  await createMapReporter(localMachine(team.runtime))();
  expect((await view()).map!.warnings).toMatchObject([{ code: "start-read-in-index" }]);

  for (const name of [
    "/etc/passwd",
    "../private.md",
    "~/.ssh/id",
    "C:\\x",
    ".git/config",
    ".env",
    "memory:../x.md",
    "memory:key",
    "a\nb",
    "docs/",
    "",
  ])
    expect((await team.require([name])).status, name).toBe(400);
  await team.require(["./docs/short.md", "docs/long.md", "memory:me.md", "CLAUDE.md", "link.md"]);
  await createMapReporter(localMachine(team.runtime))();
  expect((await view()).map!.warnings).toEqual([]);

  const agent = team.agent();
  const told = (await agent.begin())!;
  expect(told).toMatch(
    /> Keep it blue\.\n.*Read now: \S+docs\/long\.md\n.*> Be brief\..*link\.md leads out/s,
  );
  expect(told).not.toMatch(/Private words|a1B2|Loads by itself/);
  await team.require(["docs/short.md", "docs/long.md", "CLAUDE.md"]);
  const states = async () => {
    await agent.hook("Stop");
    return (await view()).required.map(({ proof }) => proof.by ?? proof.state);
  };
  expect(await states()).toEqual(["should-load", "should-load", "should-load"]);

  // This version's transcript does not list what was loaded, so neither CLAUDE.md nor the index counts as missed.
  agent.write(
    agent.told(told),
    agent.prompt("Go"),
    agent.read(long, { failed: true }),
    agent.reply("Done", 9000),
  );
  expect(await states()).toEqual(["hook", "not-seen", "should-load"]);
  const missed = await team.recover();
  expect(missed.checks.at(-1)).toMatchObject({
    key: "reading",
    findings: ["The required file docs/long.md was not loaded."],
  });
  expect(missed.ledger).toContain(`- confidence: degraded (reading failed: Read ${long})`);
  expect(missed.ledger.split("\n")).toHaveLength(10);
  expect(parseLedger(missed.ledger)!.checks).toHaveLength(7);
  expect(await agent.hook("UserPromptSubmit")).toMatch(/Read now: \S+long\.md$/);

  agent.write(agent.read(long), agent.reply("Read", 9000));
  expect(await states()).toEqual(["hook", "agent", "should-load"]);
  const brief = (await agent.compact())!;
  expect(brief).toMatch(/Every check completed.*> Keep it blue.*Read now/s);
  expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(10_000);
  agent.write(agent.compaction(160_000), agent.reply("On", 9000));
  expect(await states()).toEqual(["not-seen", "not-seen", "should-load"]);
});

test("the collector reports a map when it has changed, and an index that the transcript lacks is a finding", async () => {
  const team = await openTeam();
  const { own, view, memory, checkout } = team;
  const rules = own("CLAUDE.md", "1234".repeat(100));
  const [mine, other] = [checkout, join(team.folder, "bob")].map((cwd) =>
    claudeSession({ cwd, version: "2.1.358" }),
  );
  team.write(join(memory, "MEMORY.md"), "[A](a.md) [B](b.md)");
  team.write(join(memory, "a.md"), `---\noriginSessionId: ${mine!.sessionId}\n---\nI paid for it.`);
  team.write(join(memory, "b.md"), `---\noriginSessionId: ${other!.sessionId}\n---\nI paid for it.`);
  const files = [mine!, other!].map((session) =>
    appendTo(
      join(team.folder, session.relativePath),
      session.prompt("Go"),
      session.loaded!([rules]),
      session.read(rules),
      session.reply("Done", 9000),
    ),
  );
  await importPaths(asSystem(team.runtime), files);
  const seat = await team.seat();
  expect([(await view()).map, await fixedCostOf(team.store.read, seat)]).toEqual([null, null]);

  let ahead = 0;
  const report = createMapReporter(
    localMachine({ ...team.runtime, now: () => new Date(Date.now() + ahead) }),
  );
  await report();
  await report();
  const { map, restored } = await view();
  expect(map!.files.map(({ proof }) => proof?.state)).toEqual(["seen", "not-seen", undefined, undefined]);
  expect(map!.warnings.map(({ message }) => message)).toEqual([
    expect.stringContaining("memory:b.md was written by bob"),
  ]);
  expect(restored!.recentFiles).toEqual(["CLAUDE.md"]);
  expect(await fixedCostOf(team.store.read, seat)).toMatchObject({
    tokens: 105,
    files: [{ path: "CLAUDE.md" }, {}],
  });
  expect((await team.recover()).checks.at(-1).findings).toEqual([
    "The memory index memory:MEMORY.md was not loaded.",
  ]);

  ahead = 60_000;
  await report();
  expect((await view()).map!.reportedAt).toBe(map!.reportedAt);
  own(".claude/rules/new.md", "A rule");
  ahead = 120_000;
  await report();
  expect((await view()).map!.files).toHaveLength(5);
  expect((await team.admin("GET", "/seats/grid/loadmap?sessionId=nope")).status).toBe(404);
});

test("on a machine without a collector, the hook reports the map", async () => {
  const team = await openTeam();
  team.own("AGENTS.md", "Rules");
  const token = await team.tokenFor({ kind: "machine", host: "laptop" });
  await team.agent({ env: { WATCHBILL_TOKEN: token } }).begin();
  await createMapReporter(localMachine(team.runtime))();
  expect(await team.store.read.loadReport.findMany({ select: { host: true } })).toEqual([{ host: "laptop" }]);
  expect((await team.view()).map!.files).toMatchObject([
    { label: "AGENTS.md", proof: { state: "should-load" } },
  ]);
});
