import { createHash } from "node:crypto";
import type { Caller } from "@/lib/auth/caller";
import { WatchbillError } from "@/lib/core/errors";
import type { Reader, Tx } from "@/lib/db/types";
import { type ActionWithSeats, WITH_SEATS } from "./present";

/** How a repeated request is known: by what it asks, and by the key that its sender gave it. */
export interface Identity {
  fingerprint: string;
  key: string | null;
}

export function identify(caller: Caller, asked: object, idempotencyKey: string | undefined): Identity {
  const requester = `${caller.kind}:${"id" in caller ? caller.id : caller.name}`;
  return {
    fingerprint: createHash("sha256").update(JSON.stringify(asked)).digest("base64url"),
    key: idempotencyKey === undefined ? null : `${requester}:${idempotencyKey}`,
  };
}

export async function answeredBefore(
  db: Reader,
  { key, fingerprint }: Identity,
): Promise<ActionWithSeats | null> {
  if (key === null) return null;
  const known = await db.actionKey.findUnique({
    where: { key },
    include: { action: { include: WITH_SEATS } },
  });
  if (!known || known.action.fingerprint === fingerprint) return known?.action ?? null;
  throw new WatchbillError(
    "conflict",
    "This Idempotency-Key was used for a different request. Send a new one.",
  );
}

export async function rememberKey(tx: Tx, { key }: Identity, actionSeq: number): Promise<void> {
  if (key !== null) await tx.actionKey.create({ data: { key, actionSeq } });
}
