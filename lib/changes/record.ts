import type { Runtime } from "@/lib/core/context";
import { insertRows } from "@/lib/db/insert";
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
  | "hints"
  | "work"
  | "post"
  | "needs"
  | "alerts"
  | "sources"
  | "machines"
  | "settings";

/** `activity` is a change to a seat whose sessions have only gained records. Followers hear of it as `seat`. */
export type LoggedTopic = Topic | "activity";

/** Called inside the transaction that made the change, once for each seat that it concerns. */
export async function recordChange(
  tx: Tx,
  runtime: Runtime,
  topic: Topic,
  seatId: string | null = null,
): Promise<void> {
  await recordChanges(tx, runtime, topic, [seatId]);
}

/** The same for several seats. */
export async function recordChanges(
  tx: Tx,
  runtime: Runtime,
  topic: LoggedTopic,
  seatIds: readonly (string | null)[],
): Promise<void> {
  const at = runtime.now();
  await insertRows(
    tx,
    "Change",
    seatIds.map((seatId) => ({ topic, seatId, at })),
  );
}
