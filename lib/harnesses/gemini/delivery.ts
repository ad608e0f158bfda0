import type { Carrier } from "@/lib/courier/carrier";
import { typeIntoPane } from "@/lib/courier/tmux";
import { runTmux } from "@/lib/hooks/client/pane";
import type { Outcome } from "@/lib/wake/protocol";
import { sightOf } from "./delivery-screen";
import { sessionOfProcess } from "./hooks/process";

const MOVED_ON: Outcome = { result: "gone", detail: "Its process has gone on to another session." };

export const carryToGemini: Carrier = async (order, { pid, tmux }, env) => {
  if (order.route !== "tmux" || !tmux || pid === undefined)
    return { result: "gone", detail: "It is not running in tmux." };
  return typeIntoPane({
    tmux,
    pid,
    env,
    text: order.kind === "compact" ? "/compress" : order.text,
    async look(screen) {
      const title = await runTmux(tmux, env, ["display-message", "-p", "-t", tmux.pane, "#{pane_title}"]);
      const sight = sightOf(screen, title);
      return sessionOfProcess(env, pid) === order.sessionId ? sight : { ...sight, obstacle: MOVED_ON };
    },
  });
};
