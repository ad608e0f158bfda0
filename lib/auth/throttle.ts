import type { Runtime } from "@/lib/core/context";
import { plural } from "@/lib/core/text";
import type { Reader, Tx } from "@/lib/db/types";
import { TooManyRequests } from "@/lib/limits/too-many";
import { hashSecret } from "./secrets";

export const THROTTLE = { windowMs: 10 * 60_000, perName: 5, perAddress: 20 } as const;

export class ThrottledError extends TooManyRequests {
  readonly waitMinutes: number;

  constructor(waitMs: number) {
    const waitMinutes = Math.ceil(waitMs / 60_000);
    super(
      `Too many wrong passwords. Try again in ${plural(waitMinutes, "minute")}.`,
      Math.ceil(waitMs / 1000),
    );
    this.waitMinutes = waitMinutes;
  }
}

async function waitFor(
  db: Reader,
  where: { nameHash: string } | { address: string },
  limit: number,
  now: Date,
): Promise<number> {
  const blocking = await db.passwordAttempt.findFirst({ where, orderBy: { id: "desc" }, skip: limit - 1 });
  return blocking ? blocking.at.getTime() + THROTTLE.windowMs - now.getTime() : 0;
}

async function refuseIfThrottled(
  db: Reader,
  nameHash: string,
  address: string | null,
  now: Date,
): Promise<void> {
  const wait = Math.max(
    await waitFor(db, { nameHash }, THROTTLE.perName, now),
    address === null ? 0 : await waitFor(db, { address }, THROTTLE.perAddress, now),
  );
  if (wait > 0) throw new ThrottledError(wait);
}

/** Counts a guess as wrong before it is checked, so that guesses sent together get no more tries. */
export async function countAttempt(runtime: Runtime, name: string, address: string | null): Promise<void> {
  const nameHash = hashSecret(name);
  const now = runtime.now();
  // Checked first without the write lock, which a flood of guesses would otherwise keep from agents.
  await refuseIfThrottled(runtime.store.read, nameHash, address, now);
  await runtime.store.write(async (tx) => {
    await refuseIfThrottled(tx, nameHash, address, now);
    await tx.passwordAttempt.deleteMany({
      where: { at: { lte: new Date(now.getTime() - THROTTLE.windowMs) } },
    });
    await tx.passwordAttempt.create({ data: { nameHash, address, at: now } });
  });
}

export async function forgiveAttempts(tx: Tx, name: string): Promise<void> {
  await tx.passwordAttempt.deleteMany({ where: { nameHash: hashSecret(name) } });
}
