import type { Agent } from "../agents/agent";
import { answer, readMail, send } from "../agents/mail";
import type { Item } from "../github/world";
import { DAY, MINUTE, type Script } from "../time";
import { fullName, type Job } from "./job";
import { diffOf, testRun } from "./wording";

const SESSION_LASTS = 2 * DAY;

const pullRef = ({ repo, pull }: Job): string => `${fullName(repo)}#${pull}`;

export function askForReview(author: Agent, job: Job): Script<string> {
  const body = `Please review ${pullRef(job)}.\n\n${job.finding} ${job.decision}`;
  return send(author, {
    to: "@gannet",
    subject: `Review: ${job.title}`,
    body,
    relatedTickets: [pullRef(job)],
  });
}

/** gannet's turn. With an objection it asks for changes. */
export async function* review(gannet: Agent, job: Job, pull: Item, objection?: string): Script {
  const { world, clock } = gannet.stage;
  yield 12 * MINUTE;
  while (gannet.inTurn) yield 5 * MINUTE;
  if (gannet.session && clock.now().getTime() - gannet.session.startedAt > SESSION_LASTS) await gannet.end();
  if (!gannet.session) await gannet.begin(null);
  gannet.context.aim(gannet.context.share + 0.09, 3);
  yield* gannet.prompt(`Review ${pullRef(job)}: ${job.title}.`);
  const request = yield* readMail(gannet);
  gannet.remarks = [];
  yield* gannet.run(`gh pr diff ${job.pull} -R ${fullName(job.repo)}`, diffOf(job));
  yield* gannet.run("npm test", testRun(job, 212));
  const verdict = objection ?? `I tried to break "${job.test}" and could not. Merge it when CI is green.`;
  world.remark(pull, "skerry-review", verdict, objection ? "CHANGES_REQUESTED" : "APPROVED");
  yield* gannet.run(
    `gh pr review ${job.pull} -R ${fullName(job.repo)} --${objection ? "request-changes" : "approve"}`,
    "Review submitted.",
  );
  const said = `${objection ? "Changes needed on" : "Approved"} ${pullRef(job)}. ${verdict}`;
  if (request) yield* answer(gannet, request, said);
  yield* gannet.reply(said);
}
