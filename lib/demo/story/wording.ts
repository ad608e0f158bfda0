import type { CheckpointDraft } from "@/lib/checkpoints/views";
import { times } from "../dice";
import { fullName, type Job, testFileOf } from "./job";

// What tools print and agents say, in the words of the job at hand.

const SUBJECTS = ["sailing", "vessel", "harbour", "route", "booking"];

const lowered = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

export function issueText({ repo, issue, title, ask }: Job): string {
  return `title:\t${title}\nstate:\tOPEN\nnumber:\t${fullName(repo)}#${issue}\n--\n${ask}`;
}

export function sourceOf({ symbol, change, title }: Job, fixed: boolean = true): string {
  const helpers = SUBJECTS.map(
    (name) =>
      `async function ${name}Of({ db, ${name}Id }: Context) {\n  const ${name} = await db.${name}s.find(${name}Id);\n  if (!${name}) throw new NotFound("${name}", ${name}Id);\n  return ${name};\n}\n`,
  );
  const own = `/** See "${title}". */\nexport async function ${symbol}(context: Context) {\n  ${fixed ? change.after : change.before}\n}\n`;
  return ['import { type Context, NotFound } from "../context";\n', own, ...helpers].join("\n");
}

export function testRun(job: Job | null, passed: number = 14): string {
  const own = job ? ` ✓ ${testFileOf(job)} > ${job.symbol} > ${job.test}\n` : "";
  return `${own}\n Tests  ${passed} passed (${passed})\n Duration  ${(1 + passed / 23).toFixed(2)}s`;
}

export function failedRun(job: Job): string {
  return `Error: ${job.failure}\n ✗ ${testFileOf(job)} > ${job.symbol} > ${job.test}\n\n Tests  1 failed | 13 passed (14)`;
}

/** The kind of output that fills a context. */
export function verboseRun({ symbol, test }: Job, cases: number): string {
  const lines = times(
    cases,
    (n) =>
      ` ✓ ${symbol} > sailing ${1040 + n * 7} of the summer timetable > ${test} (${3 + ((n * 13) % 40)} ms)`,
  );
  return `${lines.join("\n")}\n\n Tests  ${cases} passed (${cases})`;
}

export function diffOf({ file, symbol, change }: Job): string {
  return `--- a/${file}\n+++ b/${file}\n@@ ${symbol} @@\n-  ${change.before}\n+  ${change.after}`;
}

export function standingOf(job: Job | null): string {
  if (!job) return "I have no issue in hand, and can take one.";
  return `I am on #${job.issue}, "${job.title}". The change is in \`${job.file}\`. ${job.decision}`;
}

/** A harness's summary, which keeps the task and loses the reasons. */
export function summaryOf(job: Job | null): string {
  if (!job) return "The user has been asking for reviews of pull requests. All were answered.";
  return `The user asked for this: ${lowered(job.title)}. I changed ${job.symbol} in ${job.file} and ran its tests. Next I was going to finish the tests and update the pull request.`;
}

export function checkpointOf(job: Job | null): CheckpointDraft {
  if (!job) {
    const keyContext = "Reviews go by the rules in AGENTS.md.";
    return {
      completedWork: "Answered all that was asked.",
      remainingTasks: "Nothing is in hand.",
      keyContext,
      files: ["AGENTS.md"],
      blockers: "",
    };
  }
  return {
    completedWork: `Found the cause: ${lowered(job.finding)} Changed \`${job.symbol}\`.`,
    remainingTasks: `Get "${job.test}" to pass on CI, then ask gannet for a review.`,
    keyContext: job.decision,
    files: [job.file, testFileOf(job)],
    blockers: "",
  };
}
