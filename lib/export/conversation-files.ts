import { existsSync, linkSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { writePrivateFile } from "@/lib/core/home";
import { log } from "@/lib/core/log";
import { type Duty, UNTIL_CUED_MS } from "@/lib/link/duty";
import type { Machine } from "@/lib/link/link";
import { Offline } from "@/lib/link/remote/faults";
import { conversationsFolder } from "./conversations";

const RETRY_MS = 60_000;
/** Well within what a hook waits for the file. */
const PACE_MS = 250;

/** Whole or not at all, and never in place of another. One that the server never heard of is not written twice. */
function writeNew(wanted: string, text: string): string {
  let path = wanted;
  for (let copy = 2; existsSync(path); copy++) {
    if (readFileSync(path, "utf8") === text) return path;
    path = `${wanted.replace(/\.md$/, "")}-${copy}.md`;
  }
  const draft = `${wanted}.${process.pid}.part`;
  try {
    writePrivateFile(draft, text);
    linkSync(draft, path);
    return path;
  } finally {
    rmSync(draft, { force: true });
  }
}

async function writeOwed(machine: Machine, sessionId: string): Promise<void> {
  for (;;) {
    const { file } = await machine.link.call("conversation", { sessionId });
    if (!file) return;
    const path = writeNew(join(conversationsFolder(machine, file.seat), basename(file.name)), file.text);
    await machine.link.call("conversation-done", { sessionId, end: file.end, path });
  }
}

/** For the seats of this machine that keep them. Returns how long it may then rest. */
export async function writeConversations(machine: Machine): Promise<number> {
  let restMs = UNTIL_CUED_MS;
  for (const id of (await machine.link.call("conversations", {})).sessionIds) {
    await writeOwed(machine, id).catch((error: unknown) => {
      if (error instanceof Offline) throw error;
      log.warn({ err: error, session: id }, "cannot write a conversation's file");
      restMs = RETRY_MS;
    });
  }
  return restMs;
}

export function keepingConversations(machine: Machine): Duty {
  return {
    what: "keep conversations",
    on: ["transcript"],
    paceMs: PACE_MS,
    run: () => writeConversations(machine),
  };
}
