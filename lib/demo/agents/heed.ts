import { testFileOf } from "../story/job";
import { checkpointOf, issueText, sourceOf, standingOf, testRun } from "../story/wording";
import type { Script } from "../time";
import { appendTo } from "../transcripts/builder";
import type { Agent } from "./agent";
import { readMail } from "./mail";

async function* refresh(agent: Agent): Script {
  const { job } = agent;
  if (job) {
    yield* agent.run(`gh issue view ${job.issue} --comments`, issueText(job));
    yield* agent.read(job.file, sourceOf(job));
    yield* agent.read(testFileOf(job), `it("${job.test}", …)`);
  }
  agent.remarks.push(`I have reread my task and my files. ${standingOf(job)}`);
}

async function* checkpoint(agent: Agent): Script {
  yield* agent.call("save_checkpoint", checkpointOf(agent.job));
  agent.remarks.push("The checkpoint is saved.");
}

async function* acknowledge(agent: Agent): Script {
  const { confidence } = yield* agent.call<{ confidence: string }>("ack_recovery", {});
  const gap = confidence === "recovered" ? "" : ", and will check what it could not verify";
  agent.remarks.push(`I have read Watchbill's brief${gap}.`);
}

async function* recover(agent: Agent): Script {
  yield* agent.call("recover_context", {});
  yield* acknowledge(agent);
}

/** Any tool's result carries the request. */
async function* collect(agent: Agent): Script {
  yield* agent.call("check_health", {});
}

async function* startSubagent(agent: Agent, told: string): Script {
  const report = `I took the checkpoint further. ${standingOf(agent.job)}`;
  const started = agent.open.writer.subagent?.(told, report);
  if (!started) return;
  const { own, call } = started;
  const path = agent.pathOf(own);
  yield agent.beat;
  appendTo(
    path,
    own.start(),
    own.prompt(told),
    own.command("npm test", { output: testRun(agent.job), tokens: 21_000 }),
  );
  yield agent.beat;
  appendTo(path, own.reply(report, 23_000));
  agent.write(call);
  agent.remarks.push("My sub-agent has reported back, and its tests pass.");
}

/** What a model would make of Watchbill's words. Only a line's start counts, since quoted text can say anything. */
const HABITS: readonly [RegExp, (agent: Agent, told: string) => Script][] = [
  [/^Confirm this brief with ack_recovery/m, acknowledge],
  [/^(?:\[Watchbill wake \w+\] )?A recovery brief is waiting/m, recover],
  [/^\[Watchbill wake \w+\] A request is waiting/, collect],
  [/^Watchbill: .+ asks you to refresh/m, refresh],
  [/^Watchbill: .+ asks you for a checkpoint/m, checkpoint],
  [/^Watchbill: .+ asks you to delegate the work below to a sub-agent/m, startSubagent],
];

export async function* heed(agent: Agent, told: string): Script {
  for (const [words, habit] of HABITS) if (words.test(told)) yield* habit(agent, told);
  // In the past week, each message is read and answered where the story says so.
  if (agent.stage.live && /\b(?:mail|messages?)\b/.test(told)) yield* readMail(agent);
}
