import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Env } from "@/lib/core/context";
import { watchbillHome } from "@/lib/core/home";

export interface Credentials {
  url: string;
  token: string;
  machineToken: string;
}

export function credentialsPath(env: Env): string {
  return join(watchbillHome(env), "credentials.json");
}

/** What `serve` left for local commands. Null when it is missing or damaged: the next start writes it again. */
export function readCredentials(env: Env): Credentials | null {
  try {
    // `trim` also drops the byte-order mark that an editor may have added.
    const { url, token, machineToken } = JSON.parse(readFileSync(credentialsPath(env), "utf8").trim());
    // Checked by hand, since the hook cannot wait for zod to load.
    return [url, token, machineToken].every((field) => typeof field === "string")
      ? { url, token, machineToken }
      : null;
  } catch {
    return null;
  }
}
