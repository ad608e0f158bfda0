import { once } from "node:events";
import { chmodSync, mkdirSync, rmSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/core/errors";
import { isWakeText } from "@/lib/wake/marker";
import type { Order, Outcome } from "@/lib/wake/protocol";
import { orderSocket } from "../order-socket";
import { currentSessionId, type Gateway, type Session, warn } from "./gateway";
import { readRecord } from "./record";

const MAX_ORDER_LENGTH = 4096;
const ORDER_WITHIN_MS = 20_000;
/** A refusal comes at once, and a summary can take minutes. */
const REFUSAL_WITHIN_MS = 5000;
/** Node cuts a longer one short without a word. */
const MAX_SOCKET_PATH_BYTES = 103;

const SENT: Outcome = { result: "sent" };

async function compact({ sdk }: Gateway, { sessionKey: key, agentId }: Session): Promise<Outcome> {
  const outcome = sdk
    .callGateway("sessions.compact", { key, agentId })
    .then(
      ({ compacted, reason }): Outcome =>
        compacted
          ? SENT
          : { result: "failed", detail: `OpenClaw did not compact it: ${reason ?? "it gave no reason"}` },
    );
  return Promise.race([outcome, sleep(REFUSAL_WITHIN_MS, SENT, { ref: false })]);
}

async function carryOut(gateway: Gateway, { id, kind, sessionId, text }: Order): Promise<Outcome> {
  const session = readRecord(gateway, String(sessionId));
  if (!session || currentSessionId(gateway, session.agentId, session.sessionKey) !== sessionId)
    return { result: "gone", detail: "Its conversation has gone on to another session." };
  if (kind === "compact") return compact(gateway, session);
  if (!isWakeText(text)) return { result: "failed", detail: "That is not a wake." };
  // Under the session's own key this is a turn of that session, whose reply goes to no chat.
  await gateway.host.runtime.subagent.run({
    sessionKey: session.sessionKey,
    message: text,
    deliver: false,
    idempotencyKey: id,
  });
  return SENT;
}

async function outcomeOf(gateway: Gateway, line: string): Promise<Outcome> {
  try {
    return await carryOut(gateway, JSON.parse(line));
  } catch (error) {
    if (/active run|queued work/.test(messageOf(error)))
      return { result: "busy", detail: "It is in a turn." };
    // What OpenClaw said may hold a path, and a viewer sees the detail.
    warn(gateway, "carry out an order", error);
    return { result: "failed", detail: "OpenClaw refused. Its gateway's log says why." };
  }
}

function answer(gateway: Gateway, socket: Socket): void {
  let line = "";
  socket.setEncoding("utf8").setTimeout(ORDER_WITHIN_MS, () => socket.destroy());
  socket.on("error", () => {});
  socket.on("data", async function read(part: string) {
    line += part;
    if (line.length > MAX_ORDER_LENGTH) return void socket.destroy();
    if (!line.endsWith("\n")) return;
    socket.off("data", read);
    socket.end(JSON.stringify(await outcomeOf(gateway, line)));
  });
}

/** Takes the collector's wakes and compactions, on a socket that only this user can open. */
export async function takeOrders(gateway: Gateway): Promise<Server> {
  const path = orderSocket(gateway.env, gateway.stateFolder);
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES)
    throw new Error(`${path} is too long for a socket. Choose a shorter WATCHBILL_HOME.`);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // OpenClaw lets one gateway use a state folder, so this was left by one that was killed.
  rmSync(path, { force: true });
  const server = createServer((socket) => answer(gateway, socket)).unref();
  await once(server.listen(path), "listening");
  chmodSync(path, 0o600);
  return server.on("error", (error) => warn(gateway, "take an order", error));
}
