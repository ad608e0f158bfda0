import { join } from "node:path";
import { expect, test } from "vitest";
import { importPaths } from "@/lib/collector/import";
import { recoverContext } from "@/lib/recovery/recover-context";
import { scratchFolder } from "../../support/store";
import { appendTo, codexSession } from "../../support/transcripts";
import { openTeam, REPO } from "./team";

test("a compaction in mid-turn is recovered from the transcript alone", async () => {
  const team = await openTeam({
    pulls: [
      {
        number: 41,
        branch: "fix-retry",
        reviews: [{ author: "iris", state: "changes_requested", body: "The sleep must be cancellable." }],
      },
    ],
  });
  const now = () => {
    team.clock.advance(1000);
    return team.runtime.now();
  };
  const agent = codexSession({ branch: "fix-retry", remoteUrl: `https://github.com/${REPO}.git`, now });
  const lines = [
    agent.start(),
    agent.prompt("Make uploads survive a 503."),
    agent.reply("We decided on full jitter in retry.ts.", 9000),
  ];
  for (let n = 0; n < 6; n++) lines.push(agent.prompt("Go on."), agent.reply(`Step ${n} is done.`, 9000));
  lines.push(agent.prompt("Now cap the delay."), agent.edit("src/retry.ts"), agent.compaction(200_000));
  await importPaths(team.system, [appendTo(join(scratchFolder(), agent.relativePath), ...lines)]);
  const { seat } = await team.store.read.session.findFirstOrThrow({ include: { seat: true } });

  const { confidence, ledger, brief } = await recoverContext(team.asSeat(seat), {});

  expect(confidence).toBe("recovered");
  expect(ledger).toContain("lane-state: next-lane (acme/grid#41: answer the requested changes)");
  expect(brief).toMatch(/still open, asked "Now cap the delay."\n {2}Edited: src\/retry.ts/);
  expect(brief).toMatch(/The session began .*Make uploads survive a 503/);
  expect(brief).toMatch(/## Earlier decisions\n.*full jitter/);
  expect(brief).toMatch(/iris on acme\/grid#41.*cancellable/);
});
