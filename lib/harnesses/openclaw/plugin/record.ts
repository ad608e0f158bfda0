import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writePrivateFile } from "@/lib/core/home";
import { sessionFolder } from "@/lib/hooks/client/session-files";
import { HARNESS } from "../names";
import type { Gateway, Session } from "./gateway";

/** What has to outlast the gateway's process. It is one file for each session, and holds no conversation. */
export interface SessionRecord extends Session {
  /** A new start of its context, of which it has not been told yet. */
  owed?: "compact" | "clear";
}

function pathOf({ env }: Gateway, sessionId: string): string {
  return join(sessionFolder(env, { harness: HARNESS, sessionId }), "gateway.json");
}

export function readRecord(gateway: Gateway, sessionId: string): SessionRecord | null {
  try {
    return JSON.parse(readFileSync(pathOf(gateway, sessionId), "utf8"));
  } catch {
    return null;
  }
}

export function writeRecord(gateway: Gateway, record: SessionRecord): void {
  writePrivateFile(pathOf(gateway, record.sessionId), JSON.stringify(record));
}
