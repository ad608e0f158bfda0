import type { Page } from "@playwright/test";
import { recordChanges } from "@/lib/changes/record";
import { openRuntime } from "@/lib/core/open-runtime";
import type { Crowd } from "@/tests/support/crowd";
import type { Result } from "../result";

const UPDATES = 10_000;
const WARM_UP = 2_000;
const AT_ONCE = 50;
const MOST_GROWTH = 1.1;

interface Held {
  heapMb: number;
  nodes: number;
  listeners: number;
}

async function weigh(page: Page): Promise<Held> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  await devtools.detach();
  return { heapMb: usedSize / 1e6, nodes, listeners: jsEventListeners };
}

/** Each update gives a seat a name that it never had, and so also moves its row. The next wait until the page shows them. */
export async function measureMemory(page: Page, { server }: Crowd): Promise<Result> {
  const { runtime } = await openRuntime({ HOME: server.home });
  const ids = (await runtime.store.read.seat.findMany({ select: { id: true } })).map(({ id }) => id);
  let done = 0;

  async function updateUntil(count: number): Promise<Held> {
    for (; done < count; done += AT_ONCE) {
      const some = ids.slice(done % ids.length).slice(0, AT_ONCE);
      await runtime.store.write(async (tx) => {
        for (const [index, id] of some.entries()) {
          await tx.seat.update({
            where: { id },
            data: { name: `seat-${index}-of-${done}` },
            select: { id: true },
          });
        }
        await recordChanges(tx, runtime, "seat", some);
      });
      await page.waitForFunction(
        (href) => document.querySelector(`tbody a[href="${href}"]`) !== null,
        `/seats/seat-0-of-${done}`,
        { polling: 25 },
      );
    }
    return weigh(page);
  }

  try {
    const early = await updateUntil(WARM_UP);
    const late = await updateUntil(UPDATES);
    const growth = late.heapMb / early.heapMb;
    const [before, after] = [early, late].map(
      ({ heapMb, nodes, listeners }) => `${heapMb.toFixed(1)} MB, ${nodes} nodes, ${listeners} listeners`,
    );
    return {
      name: `a tab's memory over ${UPDATES} updates`,
      measured: `${after}; ${growth.toFixed(2)}x the heap after ${WARM_UP} (${before})`,
      target: `heap, nodes and listeners within ${MOST_GROWTH}x`,
      met: (["heapMb", "nodes", "listeners"] as const).every(
        (field) => late[field] <= early[field] * MOST_GROWTH,
      ),
    };
  } finally {
    await runtime.store.close();
  }
}
