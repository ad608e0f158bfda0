import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import type { Reader } from "@/lib/db/types";
import { findSeat } from "@/lib/seats/find";

/** Names under which Watchbill itself writes, or that address mail. */
const RESERVED = new Set(["watchbill", "system", "anonymous", "command line", "me", "all"]);

export function foldName(name: string): string {
  return name.trim().replace(/\s+/g, " ").toLowerCase().normalize("NFC");
}

export const personNameSchema = z
  .string()
  .max(64, "use at most 64 characters")
  .overwrite(foldName)
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@+'-]*$/u,
    "start with a letter or digit, and use only those, spaces and . _ - @ + '",
  )
  .refine((name) => !RESERVED.has(name), "Watchbill keeps this name for itself; choose another");

export const githubLoginSchema = z
  .string()
  .max(64)
  .overwrite((login) => login.trim().replace(/^@/, "").toLowerCase())
  .regex(/^[a-z0-9][\w-]*$/, "give a GitHub login, such as octocat");

/** People and seats sign mail and the audit log by name, so one must never pass for the other. */
export async function requireNoSeatNamed(db: Reader, name: string): Promise<void> {
  if (!(await findSeat(db, name))) return;
  throw new WatchbillError("conflict", `A seat is, or was, called "${name}". Choose another name.`);
}
