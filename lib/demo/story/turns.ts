import type { Agent } from "../agents/agent";
import type { Item } from "../github/world";
import type { Script } from "../time";
import { branchOf, fullName, type Job, testFileOf } from "./job";
import { diffOf, failedRun, issueText, sourceOf, testRun, verboseRun } from "./wording";

// The turns in which any job is done.

export const testCommand = (job: Job): string => `npx vitest run ${testFileOf(job)}`;

export function openIssue({ stage }: Agent, { repo, issue: number, title, ask: body }: Job): Item {
  return stage.world.open({ repo, number, title, body, author: "maren" });
}

/** Five steps. */
export async function* explore(agent: Agent, job: Job): Script {
  openIssue(agent, job);
  yield* agent.prompt(`Take #${job.issue}: ${job.title}. Find the cause before you change anything.`);
  yield* agent.run(`gh issue view ${job.issue}`, issueText(job));
  yield* agent.run(`git switch -c ${branchOf(job)}`, `Switched to a new branch '${branchOf(job)}'`);
  yield* agent.run(
    `rg -n ${job.symbol} src`,
    `${job.file}:12:export async function ${job.symbol}(\n${testFileOf(job)}:4:describe("${job.symbol}", () => {`,
  );
  yield* agent.read(job.file, sourceOf(job, false));
  yield* agent.run(
    `git log --oneline -3 -- ${job.file}`,
    `4be19c2 Split ${job.symbol} out\n90d7a1e Move to the 2027 timetable`,
  );
  yield* agent.reply(
    `${job.ask}\n\nThe cause is in \`${job.symbol}\`. ${job.finding} Shall I start with a test that shows it?`,
  );
}

/** Six steps. */
export async function* fix(agent: Agent, job: Job): Script {
  yield* agent.prompt(
    agent.dice.pick([
      "Yes: the test first, then the fix.",
      "Go ahead, and keep the change small.",
      "Please do. Leave the public interface as it is.",
    ]),
  );
  yield* agent.edit(testFileOf(job), {
    before: `it.todo("${job.test}");`,
    after: `it("${job.test}", async () => {\n  expect(await ${job.symbol}(fixture)).toMatchSnapshot();\n});`,
  });
  yield* agent.run(testCommand(job), failedRun(job), true);
  yield* agent.read(job.file, sourceOf(job, false));
  yield* agent.edit(job.file, job.change);
  yield* agent.run(testCommand(job), testRun(job));
  yield* agent.run("npm run typecheck", "No errors.");
  yield* agent.reply(
    `\`${job.symbol}\` is changed, and "${job.test}" passes.\n\n**Decision:** ${job.decision}\nNext: run it against the summer timetable.`,
  );
}

interface Chore {
  prompt(job: Job): string;
  command: string;
  output(job: Job, agent: Agent): string;
  outcome: string;
}

const CHORES: readonly Chore[] = [
  {
    prompt: ({ symbol }) => `Run ${symbol} against the whole summer timetable.`,
    command: "npm run test:timetable -- --reporter=verbose",
    output: (job, { dice }) => verboseRun(job, dice.between(40, 160)),
    outcome: "It holds for every sailing of the summer timetable.",
  },
  {
    prompt: ({ symbol }) => `Who else uses ${symbol}? I don't want a surprise elsewhere.`,
    command: "npx knip --include exports",
    output: ({ symbol }) => `${symbol}: 3 callers, all covered by tests`,
    outcome: "There are three callers, and none relied on the old behaviour.",
  },
  {
    prompt: ({ file }) => `Read your diff of ${file} as a reviewer would.`,
    command: "git diff main",
    output: diffOf,
    outcome: "I removed a leftover log line and gave one variable a clearer name.",
  },
  {
    prompt: ({ symbol }) => `What does ${symbol} do on a day with no sailings?`,
    command: "npm run test:edge -- no-sailings",
    output: (job) => testRun(job, 6),
    outcome: "A day with no sailings now has a test of its own, and passes.",
  },
  {
    prompt: (job) => `Rebase ${branchOf(job)} on main, and see that nothing has moved under you.`,
    command: "git rebase origin/main",
    output: () => "Successfully rebased.",
    outcome: "Rebased without conflicts.",
  },
  {
    prompt: ({ file }) => `Is anything in ${file} still untested?`,
    command: "npx vitest run --coverage",
    output: ({ file }) => `${file} | 100 | 96.4 | 100`,
    outcome: "One branch was untested. It is covered now.",
  },
];

/** Five steps, or fewer once `enough` says so. */
export async function* polish(
  agent: Agent,
  job: Job,
  round: number,
  enough: () => boolean = () => false,
): Script {
  const { prompt, command, output, outcome } = CHORES[round % CHORES.length] as Chore;
  const next = `Next: see "${job.test}" pass on CI.`;
  yield* agent.prompt(prompt(job));
  const steps = [
    () => agent.read(job.file, sourceOf(job)),
    () => agent.run(command, output(job, agent)),
    () => agent.edit(testFileOf(job), { before: "});", after: `  // ${outcome}\n});` }),
    () => agent.run(testCommand(job), testRun(job, 15 + (round % 9))),
    () => agent.run("npm run lint", "No problems."),
  ];
  for (const step of steps) {
    if (enough())
      return yield* agent.reply(`I have paused on "${job.title}", with nothing half done.\n${next}`);
    yield* step();
  }
  yield* agent.reply(`${outcome} ${job.decision}\n${next}`);
}

/** Two steps. */
export async function* openPull(agent: Agent, job: Job, draft: boolean = false): Script<Item> {
  const { repo, pull: number, title, issue, finding, decision } = job;
  const { world, clock } = agent.stage;
  yield* agent.prompt(draft ? "Open a draft, so that CI runs." : "Good. Open the pull request.");
  yield* agent.run(
    `git commit -am "${title}" && git push -u origin HEAD`,
    `[${branchOf(job)}] ${title}\n 2 files changed`,
  );
  const checks = { lint: "SUCCESS", unit: "SUCCESS", integration: draft ? null : "SUCCESS" } as const;
  const pull = {
    branch: branchOf(job),
    closes: openIssue(agent, job),
    draft,
    checks,
    checkedAt: clock.now(),
  };
  const item = world.open({
    repo,
    number,
    title,
    body: `Closes #${issue}.\n\n${finding} ${decision}`,
    author: "skerry-agents",
    pull,
  });
  yield* agent.run(
    `gh pr create --fill${draft ? " --draft" : ""}`,
    `https://github.com/${fullName(repo)}/pull/${number}`,
  );
  yield* agent.reply(`I opened #${number}, "${title}", which closes #${issue}. ${decision}`);
  return item;
}

/** A turn that ends in three failures in a row. */
export async function* flounder(agent: Agent, job: Job, prompt: string): Script {
  yield* agent.prompt(prompt);
  yield* agent.read(job.file, sourceOf(job));
  yield* agent.edit(testFileOf(job), { before: "timeout: 2000", after: "timeout: 5000" });
  for (const flags of ["", " --retry=2", " --no-file-parallelism"])
    yield* agent.run(testCommand(job) + flags, failedRun(job), true);
  yield* agent.reply(
    `"${job.test}" still fails: ${job.failure}. A longer timeout and a serial run made no difference to "${job.title}".\nNext: find out why it passes alone and fails on CI.`,
  );
}
