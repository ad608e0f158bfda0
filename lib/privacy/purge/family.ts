import type { Prisma, Reader } from "@/lib/db/types";

export const DOOMED_FIELDS = {
  id: true,
  harness: true,
  externalId: true,
  seatId: true,
  projectId: true,
  role: true,
  activity: true,
  startedAt: true,
  lastActivityAt: true,
} as const satisfies Prisma.SessionSelect;
export type Doomed = Prisma.SessionGetPayload<{ select: typeof DOOMED_FIELDS }>;

/** The sessions and their sub-agents at any depth, parents first. A fork is a session of its own. */
export async function withSubagents(db: Reader, roots: readonly Doomed[]): Promise<Doomed[]> {
  const family = new Map(roots.map((session) => [session.id, session]));
  for (const { harness, externalId } of family.values()) {
    const where = { harness, parentExternalId: externalId, role: { not: "main" } };
    for (const child of await db.session.findMany({ where, select: DOOMED_FIELDS }))
      family.set(child.id, child);
  }
  return [...family.values()];
}
