import type { Carrier } from "@/lib/courier/carrier";
import { typeIntoPane } from "@/lib/courier/tmux";
import type { Outcome } from "@/lib/wake/protocol";
import { draftOn } from "./delivery-screen";
import { processRecord, stateIn } from "./process";

/** By Claude Code's own record, which it changes before it draws a dialog and at `/clear`. */
function obstacleAt(folder: string, pid: number, sessionId: string | null): Outcome | undefined {
  const record = processRecord(folder, pid);
  const state = stateIn(record);
  if (!state) return { result: "failed", detail: "Claude Code's record of its process cannot be read." };
  if (state.sessionId !== sessionId || record?.kind !== "interactive")
    return { result: "gone", detail: "Its process has gone on to another session." };
  if (state.doing === "nothing") return undefined;
  return {
    result: "busy",
    detail: state.doing === "turn" ? "It is in a turn." : "It is showing a dialog or a menu.",
  };
}

/** Its other route needs no carrier: the waiter fetches its own wakes. */
export const carryToClaudeCode: Carrier = async (order, { pid, tmux, harnessHome }, env) => {
  if (order.route !== "tmux" || !tmux || pid === undefined || !harnessHome)
    return { result: "gone", detail: "It is not running in tmux." };
  return typeIntoPane({
    tmux,
    pid,
    env,
    text: order.kind === "compact" ? "/compact" : order.text,
    look: (screen) => ({ draft: draftOn(screen), obstacle: obstacleAt(harnessHome, pid, order.sessionId) }),
  });
};
