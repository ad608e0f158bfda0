import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { storable } from "@/lib/core/text";
import { timeSchema } from "@/lib/core/time";
import type { Clause } from "@/lib/db/search/matches";
import type { Reader } from "@/lib/db/types";
import { recallProjectId } from "@/lib/memory/visibility";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { KINDS, type Kind, SPEAKERS, type Speaker } from "../views";

const DAY_MS = 86_400_000;
const label = z.string().trim().min(1).max(200).transform(storable).optional();
const moment = z
  .union([z.iso.date(), timeSchema], "expected a day such as 2026-03-01, or a time in ISO 8601")
  .optional();

export const filtersSchema = z.strictObject({
  kind: z.enum(KINDS).optional(),
  seat: seatKeySchema.optional().describe("Its transcripts and memories, and mail from or to it."),
  harness: label,
  repo: label.describe("owner/name, or a project's name."),
  session: label.describe("Watchbill's id for it, or the harness's."),
  from: moment.describe("The first day, in UTC, or a time."),
  to: moment.describe("The last day, in UTC, or the time to stop before."),
  speaker: z.enum(SPEAKERS).optional().describe("Leaves transcripts only."),
  tool: label.describe("A tool's name. Leaves its calls and results only."),
});

/** What the caller may read and has asked for. */
export interface Scope {
  kinds: readonly Kind[];
  /** The seats whose own text the caller may read. Undefined for all. */
  own?: string[];
  /** The project whose memories a seat may read too. */
  teamProjectId?: string;
  seatId?: string;
  harness?: string;
  projectIds?: string[];
  /** The harness's id. */
  session?: string;
  range: [number, number];
  speaker?: Speaker;
  tool?: string;
}

/** Nothing when `values` is undefined. */
export function among(column: string, values: readonly string[] | string | undefined): Clause[] {
  if (values === undefined) return [];
  const list = [values].flat();
  return [list.length === 0 ? ["1 = 0"] : [`${column} IN (${list.map(() => "?")})`, ...list]];
}

export function joined(operator: "AND" | "OR", clauses: readonly Clause[]): Clause {
  const text = clauses.map(([clause]) => `(${clause})`).join(` ${operator} `);
  return [text || "1 = 1", ...clauses.flatMap(([, ...values]) => values)];
}

async function ownSeats({ caller, store }: Context): Promise<string[] | undefined> {
  if (caller.kind === "seat") return [caller.id];
  if (caller.kind !== "machine") return undefined;
  return (await store.read.seat.findMany({ where: { host: caller.host }, select: { id: true } })).map(
    ({ id }) => id,
  );
}

async function projectsNamed(db: Reader, repo: string): Promise<string[]> {
  const wanted = repo.toLowerCase();
  const projects = await db.project.findMany({ select: { id: true, name: true, repo: true } });
  return projects
    .filter((project) => [project.repo, project.name.toLowerCase()].includes(wanted))
    .map(({ id }) => id);
}

export async function scopeOf(ctx: Context, filters: z.output<typeof filtersSchema>): Promise<Scope> {
  const { kind, seat, harness, repo, session, from, to, speaker, tool } = filters;
  const db = ctx.store.read;
  const byId =
    session && (await db.session.findUnique({ where: { id: session }, select: { externalId: true } }));
  const end = to ? Date.parse(to) + (to.includes("T") ? 0 : DAY_MS) : Number.MAX_SAFE_INTEGER;
  return {
    kinds: KINDS.filter((one) => one === (kind ?? one) && (one === "transcript" || !(speaker || tool))),
    own: await ownSeats(ctx),
    teamProjectId: await recallProjectId(ctx),
    seatId: seat && (await getSeatRow(db, seat)).id,
    harness,
    projectIds: repo ? await projectsNamed(db, repo) : undefined,
    session: byId ? byId.externalId : session,
    range: [from ? Date.parse(from) : 0, end],
    speaker,
    tool,
  };
}
