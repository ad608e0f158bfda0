import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Env } from "@/lib/core/context";
import { watchbillHome } from "@/lib/core/home";

const credentialsSchema = z.object({ url: z.string(), token: z.string(), machineToken: z.string() });
export type Credentials = z.infer<typeof credentialsSchema>;

export function credentialsPath(env: Env): string {
  return join(watchbillHome(env), "credentials.json");
}

/** What `serve` left for local commands. Null when it is missing or damaged: the next start writes it again. */
export function readCredentials(env: Env): Credentials | null {
  try {
    // `trim` also drops the byte-order mark that an editor may have added.
    return credentialsSchema.parse(JSON.parse(readFileSync(credentialsPath(env), "utf8").trim()));
  } catch {
    return null;
  }
}
