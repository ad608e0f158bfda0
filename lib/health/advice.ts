import type { Recommendation } from "./model";

/** Each recommendation as the agent is told it. */
export const ADVICE: Record<Recommendation, string> = {
  continue: "Carry on.",
  refresh:
    "Refresh: reread the task and the files you changed, and sum up your progress. Take on nothing new.",
  delegate: "Delegate: call save_checkpoint, and hand the remaining work to a fresh agent.",
  checkpoint: "Checkpoint and stop: call save_checkpoint, tell the user why, and end your turn.",
};
