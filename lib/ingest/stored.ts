import type { Runtime } from "@/lib/core/context";
import { rowFinder } from "@/lib/db/find";
import { fromJson } from "@/lib/db/json";
import type { Archive, Prisma, Reader, Tx } from "@/lib/db/types";
import type { Cosine } from "@/lib/health/drift";
import { type Basis, loadBasis, requireHarness } from "./basis";
import { derivationVersion } from "./fold/state";

type Relations = { project: true; hook: true; seat: { include: { project: true } } };

export type StoredSession = Prisma.SessionGetPayload<{ include: Relations }> & { archive: Archive };

export const findArchive = rowFinder("Archive", "sessionId");
export const findHook = rowFinder("SessionHook", "sessionId");
export const findSeatById = rowFinder("Seat", "id");
export const findSession = rowFinder("Session", "id");
const findProject = rowFinder("Project", "id");

/** Null too for a session that has no archive. */
export async function findStored(
  db: Reader,
  where: { id: string } | { harness?: string; externalId: string },
): Promise<StoredSession | null> {
  // The archive is read first: if a write lands between the two, its old revision gives that away.
  const archive = await ("id" in where
    ? findArchive(db, { sessionId: where.id })
    : db.archive.findFirst({ where: { session: where } }));
  const session = archive && (await findSession(db, { id: archive.sessionId }));
  if (!archive || !session) return null;
  const [hook, seat] = await Promise.all([
    findHook(db, { sessionId: session.id }),
    findSeatById(db, { id: session.seatId }),
  ]);
  // Its seat has been merged into another just now.
  if (!seat) return findStored(db, where);
  const [project, seatsProject] = await Promise.all(
    [session, seat].map(({ projectId: id }) => findProject(db, { id })),
  );
  return project && seatsProject
    ? { ...session, archive, hook, project, seat: { ...seat, project: seatsProject } }
    : null;
}

export function isOutdated(session: { harness: string; archive: Pick<Archive, "readerVersion"> }): boolean {
  return session.archive.readerVersion !== derivationVersion(requireHarness(session.harness));
}

export async function basisOf(ctx: Runtime, session: StoredSession, rereading?: string): Promise<Basis> {
  const { seat, project, archive, hook } = session;
  const harness = requireHarness(session.harness);
  const repo = project.repo ?? seat.project.repo;
  const basis = await loadBasis(
    ctx,
    { harness, seat, repo, defaultBranch: archive.defaultBranch, hook },
    rereading,
  );
  return { ...basis, cosine: fromJson<{ cosine: Cosine | null } | null>(session.cosine)?.cosine };
}

/**
 * Slow work is done outside the transaction. This makes sure that nobody has written to the session since
 * it was read, and returns false if somebody has.
 */
export async function claim(tx: Tx, { sessionId, revision }: Archive): Promise<boolean> {
  const where = { sessionId, revision };
  return (await tx.archive.updateMany({ where, data: { revision: revision + 1 } })).count === 1;
}
