import { refreshLanes } from "@/lib/github/refresh";
import type { Agent } from "../agents/agent";
import { send } from "../agents/mail";
import { type Script, SECOND } from "../time";
import { API } from "./jobs-api";
import { testCommand } from "./turns";
import { diffOf, sourceOf, testRun, verboseRun } from "./wording";

/** What the demo opens on: tern fills up while its blocker is merged, compacts, and is told what is no longer true. */
export async function* finale(tern: Agent): Script {
  const job = API.deckHold;
  const { world, system } = tern.stage;
  tern.beat = 6 * SECOND;
  tern.context.aim(0.985, 9);
  yield* tern.prompt(
    "While #418 waits for the lock, load-test the deck holds with a bank holiday's checkouts.",
  );
  yield* tern.read(job.file, sourceOf(job));
  for (const checkouts of [50, 100, 200, 400]) {
    yield* tern.run(`npm run load -- deck-holds --checkouts ${checkouts}`, verboseRun(job, checkouts / 2));
    if (checkouts === 200) world.merge(world.get("api", API.rowLocks.pull));
    yield* tern.run("npm run report -- deck-space", `${checkouts} checkouts, and no vehicle deck oversold`);
  }
  tern.context.aim(1.05, 1);
  yield* tern.run("git diff main", diffOf(job));

  tern.context.aim(0.26, 4);
  yield* tern.run("git rebase origin/main && git push --force-with-lease", "Successfully rebased.");
  const pull = world.get("api", job.pull);
  world.check(pull, { integration: null });
  yield* tern.run(testCommand(job), testRun(job, 22));
  yield* tern.run(`gh pr checks ${job.pull} --watch`, "All checks were successful");
  world.check(pull, { integration: "SUCCESS" });
  await refreshLanes(system);
  yield* send(tern, {
    to: "@guest",
    subject: "#418 is unblocked and green",
    body: "My context was compacted in the middle of a load test. Watchbill's brief told me that #411 had been closed meanwhile, so I rebased instead of waiting for it. The integration check passes now.",
    priority: "low",
  });
  yield* tern.reply(`#411 was closed while I worked, so I rebased #418 and its checks pass. ${job.decision}`);
}
