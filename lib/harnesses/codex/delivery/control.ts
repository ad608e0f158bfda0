import { once } from "node:events";
import { realpath } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import WebSocket from "ws";
import type { JsonObject } from "@/lib/core/json";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { objectOf } from "../../fields";

/** Null when the daemon refuses. Rejects when it does not answer. */
export type Call = (method: string, params: JsonObject) => Promise<JsonObject | null>;

const CONVERSATION_MS = 8000;
const HELLO = {
  clientInfo: { name: "watchbill", version: "1" },
  // Without it the queue cannot be listed.
  capabilities: { experimentalApi: true },
};

function callsOver(socket: WebSocket, ended: Promise<never>): Call {
  const waiting = new Map<unknown, (result: JsonObject | null) => void>();
  socket.on("message", (data) => {
    const said = parseObject(String(data));
    // One with a method is the daemon's own question, such as an approval, and is a person's to answer.
    if (said && !said.method) waiting.get(said.id)?.(said.error ? null : objectOf(said.result));
  });
  return (method, params) => {
    const id = waiting.size + 1;
    const answered = new Promise<JsonObject | null>((resolve) => waiting.set(id, resolve));
    socket.send(JSON.stringify({ id, method, params }));
    return Promise.race([answered, ended]);
  };
}

/** One short conversation with the daemon that serves this CODEX_HOME. */
export async function withDaemon<T>(harnessHome: string, talk: (call: Call) => Promise<T>): Promise<T> {
  const path = join(harnessHome, "app-server-control", "app-server-control.sock");
  // By its real path, since a socket's name is limited to about a hundred bytes and Codex links to a short one.
  const real = await realpath(path);
  const socket = new WebSocket("ws://localhost/", {
    createConnection: () => connect(real),
    perMessageDeflate: false,
  });
  const ended = new Promise<never>((_, reject) => {
    socket.on("error", reject).on("close", () => reject(new Error("The daemon closed the connection.")));
  });
  const timer = setTimeout(() => socket.terminate(), CONVERSATION_MS);
  try {
    await Promise.race([once(socket, "open"), ended]);
    const call = callsOver(socket, ended);
    await call("initialize", HELLO);
    socket.send(JSON.stringify({ method: "initialized" }));
    return await talk(call);
  } finally {
    clearTimeout(timer);
    socket.terminate();
  }
}
