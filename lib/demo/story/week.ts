import { requestAction } from "@/lib/actions/request";
import { settleActions } from "@/lib/actions/settle";

import type { Agent } from "../agents/agent";
import { readMail, send } from "../agents/mail";
import type { Stage } from "../stage";
import { HOUR, MINUTE, type Script } from "../time";
import type { Name } from "./cast";
import type { Job } from "./job";
import { API } from "./jobs-api";
import { FLEET } from "./jobs-fleet";
import { WEB } from "./jobs-web";
import { askForReview, review } from "./reviews";
import { explore, fix, flounder, openPull, polish } from "./turns";
import { checkpointOf, verboseRun } from "./wording";

/** One job, from its issue to its merge. */
interface Shift {
  hoursAgo: number;
  by: Name;
  job: Job;
  /** All that passes through its context, in limits. */
  load: number;
  /** It fails for a turn, until maren asks for a refresh. */
  struggles?: true;
  /** Its handover depends on this ref, in a repository that the token cannot see. */
  hiddenRef?: string;
  /** Its handover is too long for a brief. */
  rambles?: true;
  /** maren has it hand the work over. */
  finishedBy?: Name;
  objection?: string;
}

const REVIEWED_WITHIN = 60 * HOUR;

const SHIFTS: readonly Shift[] = [
  { hoursAgo: 164, by: "tern", job: API.tideTimes, load: 1.5 },
  { hoursAgo: 158, by: "fulmar", job: WEB.calendar, load: 0.7 },
  { hoursAgo: 150, by: "kittiwake", job: FLEET.positions, rambles: true, load: 1.3 },
  {
    hoursAgo: 141,
    by: "petrel",
    job: API.idempotent,
    hiddenRef: "skerry/finance#9",
    load: 2.2,
    struggles: true,
    objection:
      "A retry after a declined card reuses the key, and is declined for ever. Add the attempt's number.",
  },
  { hoursAgo: 133, by: "skua", job: WEB.focus, load: 0.6 },
  { hoursAgo: 122, by: "osprey", job: FLEET.uplink, load: 0.7 },
  { hoursAgo: 115, by: "shearwater", job: API.islanders, load: 1.2 },
  { hoursAgo: 104, by: "eider", job: WEB.wallet, load: 1.4 },
  { hoursAgo: 95, by: "tern", job: API.clockChange, load: 0.8 },
  { hoursAgo: 88, by: "fulmar", job: WEB.gaelic, load: 0.93, finishedBy: "puffin" },
  { hoursAgo: 76, by: "auk", job: FLEET.eta, load: 1.3 },
  {
    hoursAgo: 68,
    by: "petrel",
    job: API.manifest,
    load: 1.6,
    objection: "The crew are missing from the count. The coastguard wants every soul on board.",
  },
  { hoursAgo: 57, by: "skua", job: WEB.bundle, load: 1.2, struggles: true },
  { hoursAgo: 50, by: "kittiwake", job: FLEET.scanners, load: 1.4 },
  { hoursAgo: 43, by: "shearwater", job: API.rateLimit, load: 0.6 },
  { hoursAgo: 35, by: "puffin", job: WEB.banner, load: 1.1 },
  { hoursAgo: 23, by: "petrel", job: API.waitlist, load: 0.95, struggles: true, finishedBy: "tern" },
  { hoursAgo: 19, by: "eider", job: WEB.pets, load: 1.3 },
  { hoursAgo: 15, by: "osprey", job: FLEET.drills, load: 0.5 },
  { hoursAgo: 12, by: "tern", job: API.slowSearch, load: 1.45 },
];

export function handOverToSelf(agent: Agent, job: Job, more: string): Script<string> {
  const body = `Working on #${job.issue}. ${job.finding}\n\n**Decision:** ${job.decision}\n\n${more}`;
  return send(agent, {
    to: "@me",
    subject: `Handover: ${job.title}`,
    body,
    taggedConcepts: ["sunset-protocol-handover"],
  });
}

/** Plays a turn with all its hooks, so that it is told what was asked of it. */
export async function* attentively(agent: Agent, turn: Script): Script {
  agent.hooks = "all";
  yield* turn;
  agent.hooks = "sparse";
}

async function* struggle(agent: Agent, job: Job): Script {
  const { stage } = agent;
  yield* flounder(agent, job, "CI is red, though it passes for you. Find out why.");
  await stage.wire.archive(agent.open);
  yield 25 * MINUTE;
  await requestAction(stage.as("maren"), { name: agent.seatId, kind: "refresh" });
  yield* attentively(agent, polish(agent, job, 2));
  yield 5000;
  await settleActions(stage.system);
}

async function* handOver(giver: Agent, receiver: Agent, job: Job): Script {
  const { stage } = giver;
  await stage.wire.archive(giver.open);
  await requestAction(stage.as("maren"), {
    name: giver.seatId,
    kind: "delegate",
    to: receiver.seatId,
    checkpoint: checkpointOf(job),
  });
  yield 6 * MINUTE;
  await receiver.begin(job);
  receiver.context.aim(0.45, 10);
  yield* receiver.prompt(`Continue with #${job.issue}, which ${giver.name} has handed to you.`);
  const task = yield* readMail(receiver);
  yield* receiver.reply(`I have ${giver.name}'s checkpoint for "${job.title}".`);
  await giver.end();
  yield* polish(receiver, job, 5);
  yield* receiver.call("transition_task", { taskId: task?.messageId, newState: "Completed" });
}

/** From the request for a review to the merge. */
export async function* land(agent: Agent, job: Job, objection?: string): Script {
  const { stage } = agent;
  const pull = yield* openPull(agent, job);
  const rounds = objection ? [objection, undefined] : [undefined];
  // The older ones are merged without mail, which would only slow the start.
  const reviewed = objection || stage.clock.until(0) < REVIEWED_WITHIN;
  if (!reviewed) yield* agent.prompt("maren has approved it. Merge it.");
  for (const round of reviewed ? rounds : []) {
    yield* askForReview(agent, job);
    yield* review(stage.agent("gannet"), job, pull, round);
    yield* agent.prompt(
      round ? "gannet has asked for changes. See to them." : "If gannet has approved, merge it.",
    );
    yield* readMail(agent);
    if (!round) break;
    yield* agent.edit(job.file, { before: job.change.after, after: `// ${round}\n${job.change.after}` });
    yield* agent.reply(`I have made the change that gannet asked for on #${job.pull}.`);
  }

  yield* agent.call("add_memory", {
    prompt: job.title,
    thought: job.finding,
    response: `${job.decision} See \`${job.symbol}\` in ${job.file}.`,
  });
  yield* agent.run(`gh pr merge ${job.pull} --squash`, `Squashed and merged pull request #${job.pull}`);
  stage.world.merge(pull);
  yield* agent.reply(`#${job.pull} is merged, which closes #${job.issue}, "${job.title}".`);
}

async function* work(stage: Stage, shift: Shift): Script {
  const { job, hiddenRef, finishedBy } = shift;
  yield stage.clock.until(shift.hoursAgo * HOUR);
  let agent = stage.agent(shift.by);
  await agent.begin(job);
  agent.context.aim(shift.load, 36);
  yield* explore(agent, job);
  yield* fix(agent, job);
  if (hiddenRef) yield* handOverToSelf(agent, job, `Next: this must not ship before ${hiddenRef} is closed.`);
  if (shift.rambles)
    yield* handOverToSelf(agent, job, `The whole run, in case it matters:\n\n${verboseRun(job, 120)}`);
  for (let round = 0; round < 5; round++) {
    yield agent.dice.between(2, 14) * MINUTE;
    yield* polish(agent, job, job.issue + round);
  }
  if (shift.struggles) yield* struggle(agent, job);
  if (finishedBy) {
    yield* handOver(agent, stage.agent(finishedBy), job);
    agent = stage.agent(finishedBy);
  }
  yield* land(agent, job, shift.objection);
  await agent.end();
}

/** The work that was finished in the past seven days. */
export function finishedWork(stage: Stage): Script[] {
  return SHIFTS.map((shift) => work(stage, shift));
}
