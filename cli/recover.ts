import type { ActionView } from "@/lib/actions/views";
import { locateServer } from "@/lib/client/connection";
import { request } from "@/lib/client/request";
import type { RecoveryView } from "@/lib/recovery/views";
import { seatRoute } from "./seat-route";

interface RecoverOptions {
  session?: string;
  brief?: boolean;
  json?: boolean;
}

export async function runRecover(seat: string, { session, brief, json }: RecoverOptions): Promise<void> {
  const route = seatRoute(seat);
  const server = locateServer(process.env, "script");
  const action = await request<ActionView>(server, "POST", `${route}/actions`, {
    kind: "recover",
    sessionId: session,
  });
  const recovery = await request<RecoveryView>(server, "GET", `/recoveries/${action.recoveryId}`);
  if (json) return console.log(JSON.stringify({ ...recovery, action }, null, 2));
  console.log(brief ? recovery.brief : recovery.ledger);
  console.error(`\n${action.detail}`);
}
