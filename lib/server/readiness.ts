import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { OUTAGE_MESSAGE } from "@/lib/core/outage";

export async function requireReady(runtime: Runtime): Promise<void> {
  try {
    await runtime.store.read.setting.findFirst({ select: { key: true } });
  } catch (cause) {
    const error = new WatchbillError("unavailable", OUTAGE_MESSAGE, { cause });
    log.error({ err: error }, "the database does not answer");
    throw error;
  }
}
