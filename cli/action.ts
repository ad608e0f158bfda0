import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type ActionView, actionKindSchema } from "@/lib/actions/views";
import { completeCheckpointSchema } from "@/lib/checkpoints/fields";
import { type Connection, locateServer } from "@/lib/client/connection";
import { request } from "@/lib/client/request";
import { isWatchbillError, messageOf, WatchbillError } from "@/lib/core/errors";
import { oneLine } from "@/lib/core/text";
import { seatRoute } from "./seat-route";

interface ActionOptions {
  session?: string;
  to?: string;
  mode?: string;
  harness?: string;
  checkpoint?: string;
  wait?: boolean;
  timeout?: string;
  json?: boolean;
}

/** 1 is the command's own failure. */
const EXIT_CODES: Record<ActionView["state"], number> = {
  done: 0,
  failed: 2,
  cancelled: 3,
  expired: 4,
  "not-observed": 5,
  queued: 6,
  delivered: 6,
};
const POLL_MS = 500;
/** The queue survives a restart of the server, so the wait does too. */
const OUTAGE_MS = 60_000;

function invalid(message: string): WatchbillError {
  return new WatchbillError("invalid_input", message);
}

function describe({ state, detail }: ActionView): string {
  return `${state}: ${oneLine(detail)}`;
}

function print(action: ActionView, json?: boolean): void {
  console.log(json ? JSON.stringify(action, null, 2) : `${action.id} ${describe(action)}`);
}

function readCheckpoint(file: string): unknown {
  try {
    // TextDecoder drops a byte order mark.
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw invalid(
      `--checkpoint takes a JSON file, and ${file} could not be read as one: ${messageOf(error)}`,
    );
  }
}

function requireComplete(draft: unknown): unknown {
  const { error } = completeCheckpointSchema.safeParse(draft);
  if (!error) return draft;
  const lacking = [...new Set(error.issues.map(({ path }) => String(path[0])))].join(", ");
  throw invalid(`The checkpoint drawn from the record lacks ${lacking}. Give one with --checkpoint FILE.`);
}

async function delegationOf(server: Connection, route: string, options: ActionOptions): Promise<object> {
  const { session, to, mode, harness, checkpoint: file } = options;
  const query = session === undefined ? "" : `?sessionId=${encodeURIComponent(session)}`;
  const checkpoint =
    file === undefined
      ? requireComplete(await request(server, "GET", `${route}/checkpoint-draft${query}`))
      : readCheckpoint(file);
  return { to, mode, harness, checkpoint };
}

/** Returns the action once it has finished, or as it stands at the deadline. */
async function follow(server: Connection, asked: ActionView, deadline: number): Promise<ActionView> {
  let action = asked;
  let heardAt = Date.now();
  let told = "";
  while (!action.finishedAt && Date.now() < deadline) {
    if (describe(action) !== told) console.error(`${action.id} ${describe(action)}`);
    told = describe(action);
    await sleep(Math.min(POLL_MS, deadline - Date.now()));
    try {
      action = await request<ActionView>(server, "GET", `/actions/${action.id}`);
      heardAt = Date.now();
    } catch (error) {
      const away = isWatchbillError(error) && error.code === "unavailable";
      if (!away || Date.now() >= Math.min(deadline, heardAt + OUTAGE_MS)) throw error;
    }
  }
  return action;
}

export async function runAction(kind: string, seat: string, options: ActionOptions): Promise<void> {
  const { session, to, mode, harness, checkpoint, wait, timeout, json } = options;
  if (!actionKindSchema.safeParse(kind).success) {
    throw invalid(
      `There is no action "${oneLine(kind)}". Use one of: ${actionKindSchema.options.join(", ")}.`,
    );
  }
  if (kind !== "delegate" && (to ?? mode ?? harness ?? checkpoint) !== undefined) {
    throw invalid("--to, --mode, --harness and --checkpoint go only with `watchbill action delegate`.");
  }
  const seconds = Number(timeout ?? Number.POSITIVE_INFINITY);
  if (!(seconds > 0)) throw invalid("--timeout takes a number of seconds above 0.");

  const route = seatRoute(seat);
  const server = locateServer(process.env, "script");
  const delegation = kind === "delegate" ? await delegationOf(server, route, options) : {};
  const asked = await request<ActionView>(server, "POST", `${route}/actions`, {
    kind,
    sessionId: session,
    ...delegation,
  });
  if (!wait && timeout === undefined) return print(asked, json);

  const action = await follow(server, asked, Date.now() + seconds * 1000);
  print(action, json);
  process.exitCode = EXIT_CODES[action.state];
}

export async function runCancel(id: string, { json }: { json?: boolean }): Promise<void> {
  if (!/^[\w-]+$/.test(id)) throw invalid("Give the action's id, as `watchbill action` printed it.");
  print(await request(locateServer(process.env, "script"), "POST", `/actions/${id}/cancel`, {}), json);
}
