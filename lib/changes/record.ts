import type { Runtime } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";

export type Topic =
  | "seat"
  | "transcript"
  | "mail"
  | "memory"
  | "models"
  | "recovery"
  | "action"
  | "github"
  | "post"
  | "sources"
  | "settings";

/** Called inside the transaction that made the change, once for each seat that it concerns. */
export async function recordChange(
  tx: Tx,
  runtime: Runtime,
  topic: Topic,
  seatId: string | null = null,
): Promise<void> {
  await tx.change.create({ data: { topic, seatId, at: runtime.now() }, select: { id: true } });
}

/** The same for several seats, in one statement. */
export async function recordChanges(
  tx: Tx,
  runtime: Runtime,
  topic: Topic,
  seatIds: readonly (string | null)[],
): Promise<void> {
  const at = runtime.now();
  await tx.change.createMany({ data: seatIds.map((seatId) => ({ topic, seatId, at })) });
}
