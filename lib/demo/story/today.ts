import { requestAction } from "@/lib/actions/request";
import { sendMessage } from "@/lib/mail/send";
import { updateSeatWake } from "@/lib/wake/seat";
import { serveOnce } from "@/lib/wake/serve";
import { webhookTaker } from "@/lib/wake/webhook";
import type { Agent } from "../agents/agent";
import { readMail, send } from "../agents/mail";
import type { Stage } from "../stage";
import { HOUR, MINUTE, type Script, SECOND } from "../time";
import { NAMES, type Name } from "./cast";
import type { Job } from "./job";
import { API } from "./jobs-api";
import { FLEET } from "./jobs-fleet";
import { WEB } from "./jobs-web";
import { askForReview, review } from "./reviews";
import { explore, fix, flounder, openIssue, openPull, polish } from "./turns";
import { attentively, handOverToSelf, land } from "./week";
import { sourceOf } from "./wording";

// How each seat came to be as the demo finds it.

/** What each is on when the demo opens. */
export const IN_HAND: Readonly<Record<Name, Job | null>> = {
  tern: API.deckHold,
  petrel: API.refunds,
  gannet: null,
  shearwater: API.changelog,
  fulmar: WEB.passkeys,
  skua: WEB.cabinPlan,
  eider: WEB.plates,
  puffin: WEB.plates,
  kittiwake: FLEET.shorePower,
  osprey: FLEET.fuel,
  auk: FLEET.windAlerts,
  dunlin: null,
};

/** A session's first 21 steps, over about 75 minutes, which fill it to `share`. */
async function* setOut(agent: Agent, job: Job, ago: number, share: number): Script {
  yield agent.stage.clock.until(ago);
  await agent.begin(job);
  agent.context.aim(share, 21);
  yield* explore(agent, job);
  yield* fix(agent, job);
  for (const round of [0, job.issue]) yield* polish(agent, job, round);
}

/** Its latest turn, begun `ago`, which takes under two minutes. */
async function* lately(agent: Agent, ago: number, share: number, turn: Script): Script {
  yield agent.stage.clock.until(ago);
  agent.beat = 15 * SECOND;
  agent.context.aim(share, 5);
  yield* turn;
  if (agent.hooks === "silent") return agent.stage.wire.archive(agent.open);
  agent.hooks = "all";
  await agent.hook("stop", { stop_hook_active: true });
}

async function* tern(agent: Agent, job: Job): Script {
  const { world, clock } = agent.stage;
  yield* setOut(agent, job, 4 * HOUR, 0.55);
  const blocker = openIssue(agent, API.rowLocks);
  openIssue(agent, job).blockedBy.push(blocker);
  const pull = {
    branch: "411-deck-row-locks",
    closes: blocker,
    draft: false,
    checks: { unit: "SUCCESS" as const },
    checkedAt: clock.now(),
  };
  world.open({
    repo: "api",
    number: API.rowLocks.pull,
    title: blocker.title,
    body: "Closes #411.",
    author: "maren",
    pull,
  });
  yield* agent.call("claim_lane", { lane: `#${job.issue}` });
  world.check(yield* openPull(agent, job), { integration: "FAILURE" });
  agent.context.aim(0.74, 10);
  for (const round of [1, 3]) yield* polish(agent, job, round);
  yield* send(agent, {
    to: "@fulmar",
    subject: "Deck holds will have an expiry",
    body: "FYI: the checkout response gains `holdExpiresAt`. I'll send you the schema once #418 is in.",
    priority: "low",
    commitments: [{ kind: "promise", text: "Send fulmar the schema of holdExpiresAt", ref: "#418" }],
  });
  yield* handOverToSelf(
    agent,
    job,
    "#418 is blocked by #411, and its integration check is red until that lands.\n\nNext: wait for #411. Do not work around the lock.",
  );
  yield* lately(agent, 3 * MINUTE, 0.83, polish(agent, job, 5));
}

async function* petrel(agent: Agent, job: Job): Script {
  const { stage } = agent;
  yield* setOut(agent, job, 5.5 * HOUR, 1.25);
  const pull = yield* openPull(agent, job);
  stage.world.check(pull, { integration: "FAILURE" });
  yield* askForReview(agent, job);
  yield* review(
    stage.agent("gannet"),
    job,
    pull,
    "The timeout is no flake. The webhook beats your commit, so a longer wait cannot help.",
  );
  agent.context.aim(0.86, 20);
  for (const round of [2, 3, 4]) yield* polish(agent, job, round);
  yield* flounder(agent, job, "The integration check is red on #412. Get it green.");
  yield* lately(agent, 9 * MINUTE, 0.95, flounder(agent, job, "Try again, please."));
  await sendMessage(stage.as("maren"), {
    to: "@petrel",
    subject: "Gales on Thursday",
    body: "We expect to cancel nine sailings on Thursday. Will #412 be in by then?",
  });
}

async function* shearwater(agent: Agent, job: Job): Script {
  const { stage } = agent;
  yield* setOut(agent, job, 3 * HOUR, 0.4);
  const pull = yield* openPull(agent, job);
  yield* askForReview(agent, job);
  yield* review(stage.agent("gannet"), job, pull);
  yield* readMail(agent);
  yield* send(agent, {
    to: "@guest",
    subject: "Is a renamed error code a breaking change?",
    body: "The changelog in #416 flags `SAILING_FULL` becoming `NO_CAPACITY`. Two partners match on that string, so I have counted it as breaking. Tell me if you see it differently.",
  });
  yield* lately(agent, 4 * MINUTE, 0.48, polish(agent, job, 4));
}

async function* gannet(agent: Agent): Script {
  yield agent.stage.clock.until(14 * MINUTE);
  async function* lookRound(): Script {
    yield* agent.prompt("Is any pull request waiting for a review?");
    yield* agent.run("gh search prs --owner skerry --review-requested @me", "No pull request is waiting.");
    await agent.stage.wire.archive(agent.open);
    yield* agent.call("release_lane", {});
    yield* agent.reply("No pull request is waiting for a review. petrel still owes the changes on #412.");
  }
  yield* lately(agent, 14 * MINUTE, agent.context.share, lookRound());
}

/** It stays in this turn until somebody answers its permission prompt. */
export async function* askPermission(agent: Agent, job: Job): Script {
  yield* agent.prompt("Try it on staging.");
  yield* agent.read(job.file, sourceOf(job));
  yield* agent.run(
    "npm run migrate -- --env staging --dry-run",
    "Would create the table passkey_credentials.",
  );
  yield* agent.askToRun("npm run migrate -- --env staging");
}

async function* fulmar(agent: Agent, job: Job): Script {
  const { stage } = agent;
  yield* setOut(agent, job, 2.5 * HOUR, 0.58);
  yield* openPull(agent, job, true);
  yield stage.clock.until(12 * MINUTE);
  agent.beat = 15 * SECOND;
  yield* askPermission(agent, job);
  yield 4 * MINUTE;
  await sendMessage(stage.as("maren"), {
    to: "@fulmar",
    subject: "Wording of the passkey offer",
    body: 'Please call it "Sign in faster next time". Nobody at the pier knows what a passkey is.',
  });
}

async function* skua(agent: Agent, job: Job): Script {
  yield agent.stage.clock.until(3.2 * HOUR);
  agent.hooks = "silent";
  yield* setOut(agent, job, 3.2 * HOUR, 0.66);
  yield* openPull(agent, job, true);
  agent.context.aim(0.87, 15);
  for (const round of [1, 2, 3]) yield* polish(agent, job, round);
  yield* lately(agent, 3 * MINUTE, 0.93, polish(agent, job, 5));
}

async function* eider(agent: Agent, job: Job): Script {
  yield* setOut(agent, job, 95 * MINUTE, 0.37);
  yield* agent.call("claim_lane", { lane: `#${job.issue}` });
  yield* lately(agent, 3 * MINUTE, 0.42, polish(agent, job, 3));
}

async function* puffin(agent: Agent, job: Job): Script {
  yield agent.stage.clock.until(28 * MINUTE);
  await agent.begin(job);
  agent.beat = MINUTE;
  agent.context.aim(0.16, 11);
  yield* explore(agent, job);
  yield* fix(agent, job);
  await agent.stage.wire.archive(agent.open);
  yield* agent.call("claim_lane", { lane: `#${job.issue}` });
  yield* lately(agent, 3 * MINUTE, 0.21, polish(agent, job, 1));
}

/** Its lane is merged and nothing follows, so its recovery has to ask a person. */
async function* kittiwake(agent: Agent, job: Job): Script {
  yield* setOut(agent, job, 4.6 * HOUR, 0.93);
  yield* land(agent, job);

  async function* askWhatNext(): Script {
    yield* agent.prompt(`Anything left on #${job.issue}?`);
    agent.context.aim(1.01, 1);
    yield* agent.run(`gh pr view ${job.pull} --comments`, `${job.title}\nstate:\tMERGED`);
    yield* agent.reply(`No. #${job.pull}, "${job.title}", is merged, and I have nothing else in hand.`);
  }
  yield* lately(agent, 36 * MINUTE, 0.2, askWhatNext());
  agent.job = null;
}

/** Its handover depends on a repository that the token cannot see, so its recovery is degraded. */
async function* osprey(agent: Agent, job: Job): Script {
  const { stage } = agent;
  yield* setOut(agent, job, 3.6 * HOUR, 0.7);
  yield* handOverToSelf(
    agent,
    job,
    "The flow meter on the Hamna Star reads 4% high until skerry/hardware#31 is done.\n\nNext: check that, then open the pull request.",
  );
  yield stage.clock.until(50 * MINUTE);
  await stage.wire.archive(agent.open);
  await requestAction(stage.as("maren"), { name: agent.seatId, kind: "recover" });
  yield* attentively(agent, polish(agent, job, 2));
  yield* lately(agent, 6 * MINUTE, 0.84, polish(agent, job, 3));
}

/** It is woken through a relay, which is down. */
async function* auk(agent: Agent, job: Job): Script {
  const { stage } = agent;
  yield* setOut(agent, job, 2.8 * HOUR, 0.33);
  yield* openPull(agent, job);
  yield* lately(agent, 48 * MINUTE, 0.39, polish(agent, job, 3));
  await updateSeatWake(stage.as("guest"), {
    name: agent.seatId,
    route: "webhook",
    webhookUrl: stage.relayUrl,
  });
  yield stage.clock.until(21 * MINUTE);
  const body =
    "The harbour master has lowered the limit at Ardvaig to 32 knots until the fender is mended. Please put that in #114.";
  await sendMessage(stage.as("maren"), { to: "@auk", subject: "New wind limit at Ardvaig", body, task: {} });
  for (let attempt = 0; attempt < 5; attempt++) {
    yield 4 * MINUTE;
    await Promise.all((await serveOnce(stage.system, webhookTaker(stage.system))).carrying);
  }
}

const MORNINGS: Partial<Record<Name, (agent: Agent, job: Job) => Script>> = {
  tern,
  petrel,
  shearwater,
  fulmar,
  skua,
  eider,
  puffin,
  kittiwake,
  osprey,
  auk,
};

export function workInHand(stage: Stage): Script[] {
  const mornings = NAMES.flatMap((name) => {
    const job = IN_HAND[name];
    return (job && MORNINGS[name]?.(stage.agent(name), job)) ?? [];
  });
  return [...mornings, gannet(stage.agent("gannet"))];
}
