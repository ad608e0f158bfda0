import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";

export async function requireReady(runtime: Runtime): Promise<void> {
  try {
    await runtime.store.read.setting.findFirst({ select: { key: true } });
  } catch (cause) {
    log.error({ err: cause }, "the database does not answer");
    throw new WatchbillError("unavailable", "The database does not answer. The server's log has the cause.", {
      cause,
    });
  }
}
