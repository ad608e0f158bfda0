import { once } from "node:events";
import { connect } from "node:net";
import type { JsonObject } from "@/lib/core/json";
import type { Outcome } from "@/lib/wake/protocol";
import { objectOf, objectsOf, textOf } from "../../fields";
import type { Call } from "./control";
import { ASKING, CLOSED, IN_TURN, MOVED_ON, QUEUED, QUIT } from "./outcomes";
import { mayReplace } from "./succession";

/** The daemon does not say who views a thread. But each terminal serves tools to its own, on a port of its own. */
async function terminalPort(call: Call, threadId: string): Promise<number | undefined> {
  const asked = { threadId, serverName: "codex_tui", detail: "toolsAndAuthOnly" };
  const servers = objectsOf((await call("mcpServerStatus/list", asked))?.data);
  const origin = textOf(servers.find(({ name }) => name === asked.serverName)?.httpOrigin);
  return Number(/^http:\/\/127\.0\.0\.1:(\d{1,5})$/.exec(origin)?.[1]) || undefined;
}

/** Nothing is sent. */
async function isRefused(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect", { signal: AbortSignal.timeout(1000) })
    .then(
      () => false,
      (error: NodeJS.ErrnoException) => error.code === "ECONNREFUSED",
    )
    .finally(() => socket.destroy());
}

async function hasSuccessor(
  call: Call,
  port: number,
  isCandidate: (id: string) => boolean,
): Promise<boolean> {
  const loaded = [(await call("thread/loaded/list", {}))?.data].flat().map(textOf);
  for (const threadId of loaded.filter(isCandidate)) {
    const thread = objectOf((await call("thread/read", { threadId }))?.thread);
    const isOwn = thread.threadSource === "user" && !thread.ephemeral && !thread.parentThreadId;
    if (isOwn && (await terminalPort(call, threadId)) === port) return true;
  }
  return false;
}

/** Why nothing may be sent to a thread of the daemon now. */
export async function obstacleInDaemon(
  call: Call,
  threadId: string,
  lastTurnAt: number,
): Promise<Outcome | undefined> {
  const readStatus = async (): Promise<JsonObject> =>
    objectOf(objectOf((await call("thread/read", { threadId }))?.thread).status);
  if (((await readStatus()).type ?? "notLoaded") === "notLoaded") return CLOSED;
  const port = await terminalPort(call, threadId);
  if (port && (await isRefused(port))) return QUIT;
  if (port && (await hasSuccessor(call, port, mayReplace(threadId, lastTurnAt)))) return MOVED_ON;
  if (objectsOf((await call("thread/queue/list", { threadId }))?.data).length > 0) return QUEUED;

  // Last, since a compaction would end a turn that had begun meanwhile.
  const status = await readStatus();
  if (status.type !== "active") return undefined;
  return Array.isArray(status.activeFlags) && status.activeFlags.length > 0 ? ASKING : IN_TURN;
}
