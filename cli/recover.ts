import type { ActionView } from "@/lib/actions/views";
import { locateServer } from "@/lib/client/connection";
import { request } from "@/lib/client/request";
import { WatchbillError } from "@/lib/core/errors";
import type { RecoveryView } from "@/lib/recovery/views";

interface RecoverOptions {
  session?: string;
  brief?: boolean;
  json?: boolean;
}

export async function runRecover(seat: string, { session, brief, json }: RecoverOptions): Promise<void> {
  // These would vanish from the URL's path, and the request would reach another route.
  if (/^\.{0,2}$/.test(seat))
    throw new WatchbillError("invalid_input", "Name a seat. `watchbill status` lists them.");
  const server = locateServer(process.env, "script");
  const action = await request<ActionView>(server, "POST", `/seats/${encodeURIComponent(seat)}/actions`, {
    kind: "recover",
    sessionId: session,
  });
  const recovery = await request<RecoveryView>(server, "GET", `/recoveries/${action.recoveryId}`);
  if (json) return console.log(JSON.stringify({ ...recovery, action }, null, 2));
  console.log(brief ? recovery.brief : recovery.ledger);
  console.error(`\n${action.detail}`);
}
