import { z } from "zod";
import { getAction } from "@/lib/actions/list";
import { isInside } from "@/lib/collector/listing";
import { getSeatRow } from "@/lib/seats/find";
import type { Stage } from "../stage";
import { CAST } from "../story/cast";
import { polish } from "../story/turns";
import { type Script, SECOND } from "../time";
import { Agent } from "./agent";
import { takeOver } from "./mail";

export const freshStartSchema = z.object({
  harness: z.string(),
  startId: z.string(),
  cwd: z.string(),
  prompt: z.string(),
});
export type FreshStart = z.infer<typeof freshStartSchema>;

/** An agent for the seat that the delegation has made. */
export async function hire(stage: Stage, { harness, startId, cwd }: FreshStart): Promise<Agent> {
  const { to } = await getAction(stage.system, { id: startId });
  const { id, name } = await getSeatRow(stage.system.store.read, to ?? "");
  const member = Object.values(CAST).find(({ program }) => program.harness === harness);
  if (!member || !isInside(cwd, stage.home)) throw new Error("That is no start of the demo's.");
  const agent = new Agent(
    stage,
    { id, name },
    { ...member, program: { ...member.program, routes: [] } },
    cwd,
  );
  return Object.assign(agent, { startId, hooks: "all", beat: 2 * SECOND });
}

/** A headless run: it accepts the task, does a turn's work, and ends. */
export async function* runHeadless(agent: Agent, { prompt }: FreshStart): Script {
  const taskId = /with taskId "([^"]+)"/.exec(prompt)?.[1];
  await agent.begin(null);
  agent.mailSeenAt = new Date().toISOString();
  yield* agent.prompt(prompt);
  yield* agent.call("transition_task", { taskId, newState: "Working" });
  yield* takeOver(agent, prompt);
  yield* agent.reply("I have accepted the checkpoint.");
  agent.context.aim(0.3, 5);
  if (agent.job) yield* polish(agent, agent.job, 5);
  yield* agent.call("transition_task", { taskId, newState: "Completed" });
  await agent.end();
}
