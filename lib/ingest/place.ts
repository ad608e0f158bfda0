import type { Runtime } from "@/lib/core/context";
import type { Project, Reader, Seat, Tx } from "@/lib/db/types";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import { ensureProject } from "@/lib/projects/ensure";
import { folderName, identifyProject } from "@/lib/projects/identify";
import { getSeatRow } from "@/lib/seats/find";
import { freeSeatName, toSeatName } from "@/lib/seats/names";
import type { Opening } from "./batch";

type HousedSeat = Seat & { project: Project };

export function checkoutDirOf(opening: Opening): string | null {
  return opening.checkout?.root ?? opening.cwd;
}

/** A sub-agent sits with its parent, and any other session in its checkout's seat. */
export async function findSeat(db: Reader, host: string, opening: Opening): Promise<HousedSeat | null> {
  const { harness, parentSessionId: externalId } = opening;
  const include = { project: true };
  if (externalId && opening.role !== "main") {
    const where = { host, sessions: { some: { harness, externalId } } };
    const parents = await db.seat.findFirst({ where, include });
    if (parents) return parents;
  }
  const dir = checkoutDirOf(opening);
  // A seat that was added without a folder has not asked for the sessions that have none.
  const where = { host, harness, dir, named: dir ? undefined : false };
  const own = await db.seat.findFirst({ where, orderBy: { createdAt: "asc" }, include });
  if (own) return own;
  const heirs = (await db.mergedSeat.findMany({ where: { dir } })).map(({ seatId }) => seatId);
  return heirs.length > 0
    ? db.seat.findFirst({ where: { host, harness, id: { in: heirs } }, include })
    : null;
}

/** A person's `--repo` outranks the remote, which may be a fork. */
function keepsProject(seat: HousedSeat, opening: Opening): boolean {
  return !opening.remoteUrl || (seat.named && seat.project.repo !== null);
}

/** The repository that a new session's short refs are read against. */
export function repoOf(ctx: Runtime, seat: HousedSeat | null, opening: Opening): string | null {
  if (seat && keepsProject(seat, opening)) return seat.project.repo;
  return identifyProject(opening, enterpriseHostOf(ctx.env)).repo;
}

/** A worktree that is gone can no longer be asked, but the usual places for one give its checkout away. */
function mainDirOf({ checkout, cwd }: Opening): string | null {
  return checkout?.mainDir ?? cwd?.replace(/[\\/]\.(?:claude[\\/])?worktrees[\\/].*/s, "") ?? null;
}

/** A worktree called `2` or `fix` says little without its repository's name. */
function placeName(opening: Opening): string {
  const dir = checkoutDirOf(opening);
  if (!dir) return opening.harness;
  const name = folderName(dir);
  const main = folderName(mainDirOf(opening) ?? dir).replace(/\.git$/, "");
  return name.includes(main) || main.startsWith(".") ? name : `${main}-${name}`;
}

/** The folder's name; for a second harness in a folder of that name, with the harness after it. */
async function nameFor(db: Reader, opening: Opening): Promise<string> {
  const { harness } = opening;
  const name = toSeatName(placeName(opening));
  const holder = await db.seat.findUnique({ where: { name }, select: { harness: true } });
  return freeSeatName(db, holder && holder.harness !== harness ? `${name}-${harness}` : name);
}

/** The seat and project of a new session, made if need be. `onBranch` shows that a gone folder was a checkout. */
export async function placeSession(
  tx: Tx,
  ctx: Runtime,
  host: string,
  opening: Opening,
  onBranch: boolean,
  startedAs: Seat | null,
): Promise<{ seatId: string; projectId: string }> {
  const seat = startedAs ? await getSeatRow(tx, startedAs.id) : await findSeat(tx, host, opening);
  // A seat that follows its agent from checkout to checkout takes each one's project.
  const visiting =
    seat && opening.remoteUrl && seat.dir !== checkoutDirOf(opening) && opening.role === "main";
  if (seat && !visiting && keepsProject(seat, opening)) return { seatId: seat.id, projectId: seat.projectId };

  const { harness, remoteUrl, checkout } = opening;
  const root = checkout || onBranch ? mainDirOf(opening) : null;
  const { id: projectId } = await ensureProject(tx, ctx, { remoteUrl, root });
  if (seat) {
    if (!seat.project.repo) await tx.seat.update({ where: { id: seat.id }, data: { projectId } });
    return { seatId: seat.id, projectId };
  }
  const dir = checkoutDirOf(opening);
  const name = await nameFor(tx, opening);
  const made = await tx.seat.create({ data: { name, harness, host, dir, projectId, createdAt: ctx.now() } });
  return { seatId: made.id, projectId };
}
