import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Env } from "@/lib/core/context";
import { watchbillHome } from "@/lib/core/home";
import { readEnrolment } from "./enrolment";

export interface Credentials {
  url: string;
  token: string;
  machineToken: string;
}

export function credentialsPath(env: Env): string {
  return join(watchbillHome(env), "credentials.json");
}

/** What `serve` or `connect` left for local commands, else an enrolled machine's own token. */
export function readCredentials(env: Env): Credentials | null {
  const left = readLeft(env);
  const enrolment = left ? null : readEnrolment(env);
  return enrolment ? { url: enrolment.url, token: enrolment.token, machineToken: enrolment.token } : left;
}

/** Only `serve` leaves two tokens. */
export function holdsServer(env: Env): boolean {
  const left = readLeft(env);
  return left !== null && left.token !== left.machineToken;
}

/** An enrolled machine has no store of its own. */
export function isEnrolled(env: Env): boolean {
  return readEnrolment(env) !== null && !holdsServer(env);
}

/** Null when it is missing or damaged: the next start writes it again. */
function readLeft(env: Env): Credentials | null {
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
