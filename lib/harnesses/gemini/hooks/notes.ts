import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { sessionFolder } from "@/lib/hooks/client/session-files";
import { HARNESS } from "../constants";

/** Where one call of the hook leaves a note for later ones. It goes with the session's other files. */
export function notePath(env: Env, sessionId: string, name: string): string {
  return join(sessionFolder(env, { harness: HARNESS, sessionId }), name);
}

/** Empty for a file that is missing or cannot be read. */
export function textAt(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
