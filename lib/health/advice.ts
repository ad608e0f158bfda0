import type { Recommendation } from "./model";

/** Each recommendation as the agent is told it. */
export const ADVICE: Record<Recommendation, string> = {
  continue: "Carry on.",
  refresh:
    "Refresh: reread the task and the files you changed, and sum up your progress. Take on nothing new.",
  delegate:
    "Delegate: call delegate_work to hand the remaining work to another seat or a fresh agent. If neither can take it, call save_checkpoint.",
  checkpoint: "Checkpoint and stop: call save_checkpoint, tell the user why, and end your turn.",
};
