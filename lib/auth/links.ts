import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import type { AccessLink, Reader, Tx } from "@/lib/db/types";
import { hashSecret, randomSecret } from "./secrets";
import type { LinkView } from "./views";

const DAY_MS = 24 * 60 * 60_000;
const SETUP = { page: "/setup", lifeMs: DAY_MS };
const INVITATION = { page: "/join", lifeMs: 7 * DAY_MS };

export const linkTokenSchema = z.string().max(200);

/** For the first admin when `personId` is null. It replaces the earlier links for the same purpose, unless told. */
export async function issueLink(
  tx: Tx,
  runtime: Runtime,
  personId: string | null,
  keepEarlier: boolean = false,
): Promise<LinkView> {
  const { page, lifeMs } = personId === null ? SETUP : INVITATION;
  const token = randomSecret();
  const expiresAt = new Date(runtime.now().getTime() + lifeMs);
  if (!keepEarlier) await tx.accessLink.deleteMany({ where: { personId } });
  await tx.accessLink.create({ data: { hash: hashSecret(token), personId, expiresAt } });
  return { path: `${page}?token=${token}`, expiresAt: expiresAt.toISOString() };
}

export function findOpenLink(db: Reader, token: string, now: Date): Promise<AccessLink | null> {
  return db.accessLink.findFirst({
    where: { hash: hashSecret(token), usedAt: null, expiresAt: { gt: now } },
  });
}
