import type { Carrier } from "@/lib/courier/carrier";
import { typeIntoPane } from "@/lib/courier/tmux";
import { sightOf } from "./delivery-screen";
import { sessionOfProcess } from "./hooks/process";

export const carryToGemini: Carrier = async (order, { pid, tmux }, env) => {
  if (order.route !== "tmux" || !tmux || pid === undefined)
    return { result: "gone", detail: "It is not running in tmux." };
  return typeIntoPane({
    tmux,
    pid,
    env,
    text: order.kind === "compact" ? "/compress" : order.text,
    look: (screen) =>
      sessionOfProcess(env, pid) === order.sessionId
        ? sightOf(screen)
        : {
            draft: null,
            obstacle: { result: "gone", detail: "Its process has gone on to another session." },
          },
  });
};
