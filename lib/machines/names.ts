import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Machine, Reader } from "@/lib/db/types";
import { isSilent } from "./silence";

export const machineNameSchema = z
  .string()
  .trim()
  .normalize("NFC")
  .max(80, "A machine's name has at most 80 characters.")
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u,
    "A machine's name has letters, digits, dots, dashes and underscores, and starts with a letter or digit.",
  );

/** Seats count even after their machine was removed, since whoever bears its name acts for them. */
export async function isNameInUse(db: Reader, host: string): Promise<boolean> {
  const uses = [
    await db.machine.count({ where: { host } }),
    await db.token.count({ where: { host, revokedAt: null } }),
    await db.seat.count({ where: { host } }),
  ];
  return uses.some((count) => count > 0);
}

/** This process's own machine, or a replica's that is running. */
export function isServing(runtime: Runtime, host: string, machine: Machine | null | undefined): boolean {
  return host === runtime.host || (machine?.role === "server" && !isSilent(machine, runtime.now()));
}

export async function requireNoServer(db: Reader, runtime: Runtime, host: string): Promise<void> {
  if (!isServing(runtime, host, await db.machine.findUnique({ where: { host } }))) return;
  throw new WatchbillError(
    "conflict",
    `"${host}" is a server's own machine, where \`serve\` collects. Make a code for another name: \`watchbill machine add NAME\`.`,
  );
}
