import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { freePort } from "../../../support/ports";
import type { Machine } from "../machine";
import { type Json, pinned } from "../program";

export const TOKEN = "dummy";
export const NODE = process.env.WATCHBILL_TEST_OPENCLAW_NODE;

const STARTS_WITHIN_MS = 180_000;
const GREETING = {
  minProtocol: 4,
  maxProtocol: 4,
  client: { id: "gateway-client", mode: "backend", version: "1", platform: process.platform },
  role: "operator",
  scopes: ["operator.admin"],
  auth: { token: TOKEN },
};

/** The protocol that OpenClaw's own clients speak. Rejects until the gateway is ready. */
async function connect(port: number) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  const waiting = new Map<string, (answer: Json) => void>();
  socket.on("message", (data) => {
    const message = JSON.parse(String(data));
    waiting.get(message.type === "res" ? message.id : message.event)?.(message);
  });
  socket
    .on("error", () => {})
    .on("close", () => {
      for (const settle of waiting.values()) settle({ error: "The gateway hung up." });
    });
  async function answerTo(id: string): Promise<Json> {
    const { error, payload } = await new Promise<Json>((resolve) => waiting.set(id, resolve));
    if (error) throw new Error(JSON.stringify(error));
    return payload;
  }
  function call(method: string, params: object): Promise<Json> {
    const id = randomUUID();
    socket.send(JSON.stringify({ type: "req", id, method, params }));
    return answerTo(id);
  }
  await answerTo("connect.challenge");
  await call("connect", GREETING);
  return call;
}

export async function startGateway(machine: Machine) {
  const port = await freePort();
  const command = [pinned("openclaw/openclaw.mjs"), "gateway", "run", "--port", String(port)];
  const child = spawn(NODE!, command, { cwd: machine.home, env: machine.env as NodeJS.ProcessEnv });
  const ended = once(child, "exit");
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      printed += text;
    });
  }
  async function stop(): Promise<void> {
    child.kill();
    await ended;
  }

  for (const deadline = Date.now() + STARTS_WITHIN_MS; child.exitCode === null && Date.now() < deadline; ) {
    const call = await connect(port).catch(() => sleep(200));
    if (call) return { call, stop, log: () => printed };
  }
  await stop();
  throw new Error(`The gateway did not start. It printed:\n${printed.slice(-4000)}`);
}

export type Gateway = Awaited<ReturnType<typeof startGateway>>;
