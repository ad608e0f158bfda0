import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import type { Project, Tx } from "@/lib/db/types";
import { ensureProject } from "@/lib/projects/ensure";
import { findSeat, type SeatWithProject } from "@/lib/seats/find";
import { freeSeatName, isFreeName, seatNameSchema, toSeatName } from "@/lib/seats/names";
import { gatherTeam } from "./team";
import { NEO_HARNESS, type Tally } from "./views";

/** The author of what names none. */
export const NOBODY = "neo";

/** What one transaction of an import works with. */
export interface Intake {
  tx: Tx;
  ctx: Context;
  tally: Tally;
  /** The file's time, which stands in where a record has none. */
  writtenAt: Date;
}

/** Neo has written one identity as `@name`, `name`, `@@name` and `AGENT:name`. */
export function nameOf(identity: string): string {
  const bare = identity.trim().replace(/^(?:AGENT:|human:)?@*/i, "");
  return seatNameSchema.safeParse(bare).data ?? toSeatName(bare);
}

/** For a name that no seat may have, such as a person's. */
function standInFor(name: string): string {
  return toSeatName(`${NEO_HARNESS}-${name}`);
}

async function seatNamed(tx: Tx, name: string): Promise<SeatWithProject | null> {
  return (await findSeat(tx, name)) ?? ((await isFreeName(tx, name)) ? null : findSeat(tx, standInFor(name)));
}

export async function teamProject({ tx, ctx }: Intake): Promise<Project> {
  const member = await tx.seat.findFirst({ where: { harness: NEO_HARNESS }, select: { project: true } });
  return member?.project ?? ensureProject(tx, ctx, {});
}

async function addSeat(
  { tx, ctx, tally }: Intake,
  wanted: string,
  project: Project,
): Promise<SeatWithProject> {
  const name = (await isFreeName(tx, wanted)) ? wanted : await freeSeatName(tx, standInFor(wanted));
  const seat = await tx.seat.create({
    data: {
      name,
      named: true,
      harness: NEO_HARNESS,
      host: ctx.host,
      projectId: project.id,
      createdAt: ctx.now(),
    },
  });
  await recordAudit(tx, ctx, "seats.add", name, "From a Neo backup.");
  await recordChange(tx, ctx, "seat", seat.id);
  tally.seats++;
  return { ...seat, project };
}

/** The seat of each identity, made if there is none of its name. */
export async function seatsOf(
  intake: Intake,
  identities: readonly string[],
): Promise<(identity: string) => SeatWithProject> {
  const { tx, ctx } = intake;
  const names = new Map([...new Set(identities)].map((identity) => [identity, nameOf(identity)]));
  let project: Project | undefined;
  for (const name of names.values()) {
    const seat = await seatNamed(tx, name);
    if (!seat || seat.harness === NEO_HARNESS) continue;
    await gatherTeam(tx, ctx, seat.project);
    if (!project?.repo) project = seat.project;
  }
  const seats = new Map<string, SeatWithProject>();
  for (const [identity, name] of names) {
    const seat = await seatNamed(tx, name);
    seats.set(identity, seat ?? (await addSeat(intake, name, project ?? (await teamProject(intake)))));
  }
  return (identity) => {
    const seat = seats.get(identity);
    if (!seat) throw new Error(`No seat was asked for ${identity}.`);
    return seat;
  };
}
