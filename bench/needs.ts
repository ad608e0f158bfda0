import { join } from "node:path";
import { importPaths } from "@/lib/collector/import";
import { listNeeds } from "@/lib/needs/list";
import { surveyNeeds } from "@/lib/needs/survey";
import { listSeats } from "@/lib/seats/roster";
import { startGithub } from "@/tests/support/github";
import { appendTo, claudeSession } from "@/tests/support/transcripts";
import { type Team, withTeam } from "./recovery/team";
import { median, type Result } from "./result";

const SEATS = 200;
/** Every tenth is orange. */
const isNeedy = (seat: number): boolean => seat % 10 === 0;
const ROUNDS = 30;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function measure({ folder, system }: Team): Promise<Result[]> {
  const agents = Array.from({ length: SEATS }, (_, seat) =>
    claudeSession({ cwd: join(folder, `seat-${seat}`), now: system.now }),
  );
  function turn(seat: number): string {
    const agent = agents[seat] as (typeof agents)[number];
    const calls = [1, 2, 3, 4, 5].map(() => agent.command("npm test"));
    const reply = agent.reply("Done.", isNeedy(seat) ? 160_000 : 20_000);
    return appendTo(join(folder, "transcripts", agent.relativePath), agent.prompt("Go on"), ...calls, reply);
  }
  await importPaths(
    system,
    agents.map((_, seat) => turn(seat)),
  );
  await surveyNeeds(system);

  const told = (): Promise<number> => system.store.read.change.count({ where: { topic: "needs" } });
  const toldBefore = await told();
  const times = { roster: [] as number[], list: [] as number[], survey: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    await importPaths(system, [turn(round)]);
    times.roster.push(await timed(() => listSeats(system, {})));
    times.survey.push(await timed(() => surveyNeeds(system)));
    times.list.push(await timed(() => listNeeds(system, {})));
  }
  const fetches = (await told()) - toldBefore;
  const listed = (await listNeeds(system, {})).needs.length;

  function share(name: string, own: number[], most: number): Result {
    const ratio = median(own) / median(times.roster);
    const measured = `${median(own).toFixed(1)} ms, ${ratio.toFixed(2)} times the roster's ${median(times.roster).toFixed(1)} ms`;
    return { name, measured, target: `under ${most} times`, met: ratio < most };
  }
  return [
    share(`Listing the ${listed} needs of ${SEATS} seats`, times.list, 0.25),
    share("One survey, however many tabs are open", times.survey, 1.5),
    {
      name: `Fetches of the list for ${ROUNDS} turns that change no need`,
      measured: String(fetches),
      target: "0",
      met: fetches === 0,
    },
  ];
}

export async function benchNeeds(): Promise<Result[]> {
  const github = await startGithub();
  return withTeam(github, measure).finally(github.close);
}
