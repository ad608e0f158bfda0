import { z } from "zod";
import { hasRole } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { groupBy } from "@/lib/core/group";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { clip } from "@/lib/core/text";
import { fromJson } from "@/lib/db/json";
import type { Reader } from "@/lib/db/types";
import { getGithub } from "@/lib/github/connection";
import { namesOf, type PlacedLane, sharesName } from "@/lib/lanes/names";
import type { Lane } from "./lanes";
import { inNaturalOrder } from "./refs";
import { type Survey, surveyWork } from "./survey";
import { type RepoStatus, type WorkLane, workSchema } from "./views";

const MAX_COMMITMENT_CHARS = 400;

type Handoff = WorkLane["handoffs"][number];

async function commitmentsOn(
  ctx: Context,
  { seats }: Survey,
): Promise<(lane: Lane) => WorkLane["commitments"]> {
  const rows = await ctx.store.read.commitment.findMany({
    where: { resolvedAt: null, OR: [{ ref: { not: null } }, { lane: { not: null } }] },
    include: { message: { select: { id: true } } },
    orderBy: [{ messageSeq: "desc" }, { id: "asc" }],
  });
  const names = new Map(seats.map(({ id, name }) => [id, name]));
  const mayRead = hasRole(ctx.caller, "reader");
  const byRef = groupBy(rows, ({ ref, lane }) => ref ?? lane);
  return ({ names: refs, issue, pulls }) =>
    [...new Set([...refs, issue?.ref ?? "", ...pulls.map(({ ref }) => ref)])]
      .flatMap((ref) => byRef.get(ref) ?? [])
      .flatMap(({ id, seatId, kind, text, createdAt, message }) => {
        const seat = names.get(seatId);
        const words = mayRead
          ? { text: clip(text, MAX_COMMITMENT_CHARS), messageId: message.id }
          : { text: null, messageId: null };
        return seat ? { id, seat, kind, at: createdAt.toISOString(), ...words } : [];
      });
}

/** Delegations that the receiver has yet to accept. */
async function openOffers(db: Reader): Promise<{ names: string[]; handoff: Handoff }[]> {
  const named = { select: { name: true } };
  const actions = await db.action.findMany({
    where: { kind: "delegate", state: { in: ["queued", "delivered"] } },
    select: { lane: true, createdAt: true, seat: named, target: named },
    orderBy: { seq: "asc" },
  });
  return actions.flatMap(({ lane, createdAt, seat, target }) => {
    const offered = fromJson<{ lane: PlacedLane | null } | null>(lane)?.lane;
    const handoff = { from: seat.name, to: target.name, accepted: false, at: createdAt.toISOString() };
    return offered && seat.name !== target.name ? { names: namesOf(offered), handoff } : [];
  });
}

function accepted({ stakes }: Lane): Handoff[] {
  return stakes.flatMap(({ seat, claim }) =>
    claim?.from
      ? { from: claim.from.name, to: seat.name, accepted: true, at: claim.claimedAt.toISOString() }
      : [],
  );
}

function repoStatus(repo: string, { backlogs }: Survey): RepoStatus {
  const { value, readAt = null, failure = null } = backlogs.get(repo)?.reading ?? {};
  const issues = value ? { read: value.issues.length, open: value.openIssues } : null;
  return { repo, readAt, failure, issues, hasDependencies: value?.hasDependencies ?? null };
}

export const listWork = defineOperation({
  name: "work.list",
  summary:
    "Every lane with its seats, issue, pull requests, review, CI, blockers and commitments, from the cache.",
  allow: ["viewer"],
  input: z.strictObject(pageFields(500, 2000)),
  output: workSchema,
  async run(ctx, { limit, cursor }) {
    const db = ctx.store.read;
    const [project = "", id = ""] = decodeCursor(cursor, z.tuple([z.string(), z.string()])) ?? [];
    const survey = await surveyWork(ctx);
    const [github, commitments, offers, collisions] = await Promise.all([
      getGithub(ctx, {}),
      commitmentsOn(ctx, survey),
      openOffers(db),
      db.collision.findMany({ where: { clearedAt: null }, select: { names: true } }),
    ]);
    const contested = collisions.flatMap(({ names }) => fromJson<string[]>(names));
    const rest = survey.lanes.filter(
      (lane) => (inNaturalOrder(lane.project, project) || inNaturalOrder(lane.id, id)) > 0,
    );
    const { rows, nextCursor } = toPage(rest, limit, (last) => encodeCursor([last.project, last.id]));
    return {
      github,
      repos: survey.repos.toSorted().map((repo) => repoStatus(repo, survey)),
      lanes: rows.map((lane) => {
        const { names, stakes: _stakes, ...shown } = lane;
        const offered = offers
          .filter((offer) => sharesName(offer.names, names))
          .map(({ handoff }) => handoff);
        return {
          ...shown,
          collision: sharesName(names, contested),
          handoffs: [...accepted(lane), ...offered],
          commitments: commitments(lane),
        };
      }),
      nextCursor,
    };
  },
});
