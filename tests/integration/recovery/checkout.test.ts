import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readCheckout } from "@/lib/collector/checkout-state";
import { runGit, scratchRepository } from "../../support/git";
import { openTeam } from "./team";

test("the brief tells a real checkout: handover file, branch, files, commits and the rules that matter", async () => {
  const team = await openTeam(null);
  const root = scratchRepository();
  const filler = Array.from({ length: 80 }, (_, n) => `Goal ${n} concerns colours and fonts.`).join("\n");
  writeFileSync(join(root, "ROADMAP.md"), `${filler}\nThe exporter stays synchronous.\n${filler}`);
  runGit(root, "switch", "-c", "exporter");
  runGit(root, "commit", "--allow-empty", "-m", "Sketch the writer");
  mkdirSync(join(root, ".agents"));
  for (const [name, hours] of [
    [".agents/handover.md", 3],
    ["HANDOFF.md", 90],
  ] as const) {
    writeFileSync(join(root, name), `\uFEFFFinish the exporter.\r\nWritten ${hours} hours before.`);
    const at = new Date(team.runtime.now().getTime() - hours * 3_600_000);
    utimesSync(join(root, name), at, at);
  }
  await team.reportCheckout(await readCheckout(root));

  const { section, line } = await team.recover();
  expect(line("sunset-body")).toMatch(/\.agents\/handover\.md .*3 h ago/);
  expect(section("Your handover")).toContain("> Finish the exporter.\n> Written 3 hours before.");
  expect(section("Live state")).toMatch(
    /on exporter; uncommitted: .*ROADMAP.md.*Sketch the writer.*Add the rules/,
  );
  expect(section("Direction")).toContain("The exporter stays synchronous.");

  await team.handOver("From the store.");
  expect((await team.recover()).brief).not.toContain("hours before");
});

test("without mail, a handover file is checked against GitHub, and comments on its pull requests are read", async () => {
  const comments = [{ author: "iris", body: "Please keep the old flag." }];
  const team = await openTeam({
    pulls: [
      { number: 41, state: "merged" },
      { number: 43, comments },
    ],
  });
  const text = "PR #41 is waiting for review.\n\nI also opened #43.";
  const handover = { path: "HANDOVER.md", text, changedAt: team.runtime.now().toISOString() };
  await team.reportCheckout({ exists: true, git: null, direction: [], handover });

  const { stale, section, line } = await team.recover();
  expect(stale).toMatch(/#41 was merged.*the handover file had it waiting for review/);
  expect(section("Live state")).toMatch(/iris on acme\/grid#43.*keep the old flag/);
  expect(line("mailbox")).toBe("0 unread; 1 comment on GitHub read instead");
});

test("a handover file that another running agent wrote is not offered", async () => {
  const team = await openTeam(null);
  await team.startSession("mine", null);
  await team.startSession("theirs", "Hand over");
  const files = ["/home/dev/grid/HANDOVER.md"];
  await team.store.write((tx) => tx.memory.update({ where: { id: "theirs" }, data: { files } }));
  const handover = { path: "HANDOVER.md", text: "Their plan.", changedAt: team.runtime.now().toISOString() };
  await team.reportCheckout({ exists: true, git: null, direction: [], handover });
  expect((await team.inject("mine")).brief).not.toContain("Their plan.");
  expect((await team.inject("theirs")).brief).toContain("Their plan.");
});
