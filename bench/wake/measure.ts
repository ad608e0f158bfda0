// Runs inside the isolation, and writes its timings to the file that its argument names.
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "@/tests/harness/rig/agent";
import type { Driver } from "@/tests/harness/rig/driver";
import { TERMINALS } from "@/tests/harness/rig/drivers";
import { startTeam, type Team } from "@/tests/harness/rig/start-team";

export interface Timings {
  name: string;
  route: string | null;
  woken: number[];
  typed: number[];
}

const ROUNDS = 20;
/** So that each round meets an agent that has been idle, and not one whose turn is still ending. */
const IDLE_MS = 1000;
const SEAT = "bench";

/** From `cause` to the model's request that holds `text`. */
async function time(team: Team, agent: Agent, text: string, cause: () => unknown): Promise<number> {
  let [start, end] = [0, 0];
  await agent.roused(
    async () => {
      start = performance.now();
      await cause();
    },
    (request) => {
      end = performance.now();
      if (!request.text.includes(text)) throw new Error(`The model's request lacks "${text}".`);
      return { say: "Done." };
    },
  );
  await sleep(IDLE_MS);
  await team.atRest(SEAT);
  return end - start;
}

async function measure(driver: Driver): Promise<Timings> {
  const timings: Timings = { name: driver.name, route: null, woken: [], typed: [] };
  if (driver.unavailable) return timings;
  const team = await startTeam(driver);
  try {
    await team.connect();
    const agent = await team.open({ cwd: team.checkout(SEAT) });
    await agent.ask("Hello.");
    await team.atRest(SEAT);
    for (let round = 1; round <= ROUNDS; round++) {
      const [prompt, body] = [`Please review draft ${round}.`, `Please review patch ${round}.`];
      await agent.terminal?.type(prompt);
      timings.typed.push(await time(team, agent, prompt, () => agent.terminal?.press("Enter")));
      const mail = { to: `@${SEAT}`, subject: "A review", body, priority: "high" };
      timings.woken.push(await time(team, agent, body, () => team.rest("/messages", mail)));
    }
    return { ...timings, route: (await team.rest(`/seats/${SEAT}`)).wake.lastDelivery.route };
  } finally {
    await team.closeAgents();
    await team.stop();
  }
}

const all: Timings[] = [];
for (const driver of TERMINALS) all.push(await measure(driver));
writeFileSync(process.argv[2] ?? "", JSON.stringify(all));
