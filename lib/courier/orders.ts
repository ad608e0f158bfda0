import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { log } from "@/lib/core/log";
import { clip } from "@/lib/core/text";
import type { Duty } from "@/lib/link/duty";
import { collectorPath, keep, readKept } from "@/lib/link/kept";
import type { Machine } from "@/lib/link/link";
import { redactText } from "@/lib/transcripts/redact";
import { type Carry, type Order, outcomeOf, outcomeSchema } from "@/lib/wake/protocol";

const KEPT_NAME = /^(\w+)\.json$/;
const MAX_DETAIL = 1000;

/** Takes the orders that are due on this machine, carries them out side by side, and reports how each ended. */
export function carryingOrders({ home, link }: Machine, carry: Carry): Duty {
  const folder = collectorPath(home, "outcomes");
  const inHand = new Set<Promise<void>>();

  async function carryOut(order: Order): Promise<void> {
    const { result, detail } = await outcomeOf(carry, order);
    const outcome = { result, detail: detail && clip(redactText(detail), MAX_DETAIL) };
    const { id } = order;
    await link
      .call("outcome", { id, outcome })
      .catch(() => keep(join(folder, `${id.replace(/\W/g, "")}.json`), outcome));
  }

  async function reportKept(): Promise<void> {
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      const [, id] = KEPT_NAME.exec(name) ?? [];
      const outcome = readKept(join(folder, name), outcomeSchema);
      if (id && outcome) await link.call("outcome", { id, outcome });
      rmSync(join(folder, name), { force: true });
    }
  }

  return {
    what: "deliver wakes",
    on: ["mail", "action", "seat", "settings"],
    async run() {
      // First, or the server would order again a wake that it took for lost.
      await reportKept();
      const { orders, restMs } = await link.call("orders", {});
      for (const order of orders) {
        const work = carryOut(order)
          .catch((error: unknown) => log.warn({ err: error }, "cannot keep a wake's outcome"))
          .then(() => void inHand.delete(work));
        inHand.add(work);
      }
      return restMs;
    },
    finish: () => Promise.all(inHand).then(() => {}),
  };
}
