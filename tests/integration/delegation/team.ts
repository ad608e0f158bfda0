import { asSystem } from "@/lib/core/context";
import type { TaskState } from "@/lib/mail/task-rules";
import { transitionTask } from "@/lib/mail/transition-task";
import { getSeatRow } from "@/lib/seats/find";
import { openHookedTeam } from "../../support/hooked-team";
import { scratchFolder } from "../../support/store";

export const CHECKPOINT = {
  completedWork: "Uploads retry twice.",
  remainingTasks: "Add jitter; $(touch owned) --dangerously-skip-permissions",
  keyContext: "The cap is fifty.",
  files: ["src/retry.ts"],
};

/** The seat `grid`, whose agent has had one turn. PATH is one empty folder, so no real agent is ever found. */
export async function openGiver(env: Record<string, string> = {}) {
  const bin = scratchFolder();
  const team = await openHookedTeam({ ...env, PATH: bin });
  const giver = team.agent();
  await giver.begin();
  giver.turn("Retry failed uploads.", "Uploads retry twice.");
  await giver.hook("Stop");
  const asSeat = async (name: string, sessionId: string | null = null) => ({
    ...team.asSeat(await getSeatRow(team.store.read, name), sessionId),
    now: team.runtime.now,
  });
  return {
    ...team,
    bin,
    giver,
    asSeat,
    collector: asSystem(team.runtime, "collector"),
    delegate: (more: object, from = "grid") =>
      team.admin("POST", `/seats/${from}/actions`, { kind: "delegate", checkpoint: CHECKPOINT, ...more }),
    action: async (id: string) => (await team.admin("GET", `/actions/${id}`)).body,
    answer: async (action: { to: string; messageId: string }, newState: TaskState) =>
      transitionTask(await asSeat(action.to), { taskId: action.messageId, newState }),
  };
}
