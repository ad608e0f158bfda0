import { inBackground } from "@/lib/core/background";
import type { Context } from "@/lib/core/context";
import type { Replica } from "@/lib/replicas/replica";
import { clearSpool } from "@/lib/uploads/spool";
import { shrinkWhileIdle } from "./idle-memory";
import { redirectCredentials } from "./local-credentials";
import { leadersChores, startOwnChores } from "./upkeep";

async function tidyAfterOther(ctx: Context, replica: Replica, url: string): Promise<void> {
  redirectCredentials(ctx, url);
  if (replica.isAlone()) await clearSpool(ctx);
}

/** All that a server does unasked, until the function that it returns is called. */
export function startDuties(ctx: Context, replica: Replica, url: string): () => void {
  const stopped = new AbortController();
  startOwnChores(ctx, stopped.signal);
  shrinkWhileIdle(stopped.signal);
  replica.serve({
    lead: leadersChores(ctx),
    onOtherLeft: () => inBackground("tidy up after another server", tidyAfterOther(ctx, replica, url)),
  });
  return () => {
    stopped.abort();
    replica.leave();
  };
}
