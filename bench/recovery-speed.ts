import { type Github, startGithub } from "@/tests/support/github";
import { compactingSeat, type Team, withTeam } from "./recovery/team";
import { historiesOf } from "./recovery-quality/generate";
import type { History } from "./recovery-quality/history";
import { replay } from "./recovery-quality/replay";
import { loadMemories, MEMORIES } from "./recovery-speed/memories";
import { benchRequests } from "./recovery-speed/requests";
import { median, p95, type Result } from "./result";

const ROUNDS = 60;
const TARGET_MS = 200;

async function timerFor(team: Team, history: History, loaded: boolean): Promise<() => Promise<number>> {
  const compaction = await replay(
    team,
    history,
    loaded ? (members) => loadMemories(team, history, members) : undefined,
  );
  const seat = compactingSeat(team, compaction);
  await seat.fetchAhead();
  return async () => {
    const start = performance.now();
    await seat.brief();
    return performance.now() - start;
  };
}

async function compare(full: Team, bare: Team, history: History): Promise<Result> {
  const [timeFull, timeBare] = [await timerFor(full, history, true), await timerFor(bare, history, false)];
  const times: number[] = [];
  const baseline: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    baseline.push(await timeBare());
    times.push(await timeFull());
  }
  const ratio = (p95(times) / p95(baseline)).toFixed(1);
  return {
    name: `A recovery over ${MEMORIES.toLocaleString("en")} memories`,
    measured: `p95 ${p95(times).toFixed(0)} ms (median ${median(times).toFixed(0)}), ${ratio} times the ${p95(baseline).toFixed(0)} ms without them`,
    target: `under ${TARGET_MS} ms`,
    met: p95(times) < TARGET_MS,
  };
}

function benchTime(github: Github): Promise<Result> {
  const history = historiesOf("development").find(({ pressure }) => pressure.name === "busy");
  if (!history) throw new Error("No history is busy.");
  github.world = history.world;
  return withTeam(github, (full) => withTeam(github, (bare) => compare(full, bare, history)));
}

export async function benchRecoverySpeed(): Promise<Result[]> {
  const github = await startGithub();
  try {
    return [await benchTime(github), await benchRequests(github)];
  } finally {
    await github.close();
  }
}
