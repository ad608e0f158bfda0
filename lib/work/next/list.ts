import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import { groupBy } from "@/lib/core/group";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields } from "@/lib/core/paging";
import type { Reader } from "@/lib/db/types";
import { formatRef } from "@/lib/github/refs";
import { blockersOf } from "../blockers";
import { matchesWords } from "../filter";
import { isOver, repoOfRef } from "../refs";
import { surveyWork } from "../survey";
import { type Candidate, nextWorkSchema, standingSchema } from "../views";
import { rankIssues } from "./rank";

/** By ref, the seat whose checkpoint was last posted there. */
async function postedCheckpoints(db: Reader): Promise<Map<string, string>> {
  const posts = await db.githubPost.findMany({
    where: { commentId: { not: null } },
    select: { repo: true, number: true, checkpoint: { select: { seat: { select: { name: true } } } } },
    orderBy: { seq: "asc" },
  });
  return new Map(posts.map((post) => [formatRef(post), post.checkpoint.seat.name]));
}

export async function rankedIssues(ctx: Runtime): Promise<Candidate[]> {
  const [{ lanes, known }, checkpoints] = await Promise.all([
    surveyWork(ctx),
    postedCheckpoints(ctx.store.read),
  ]);
  const seatsOn = groupBy(
    lanes.flatMap(({ names, issue, seats }) =>
      [...new Set([...names, issue?.ref])].map((name) => ({ name, seats })),
    ),
    ({ name }) => name,
  );
  const archived = new Set(
    [...known.backlogs.values()].flatMap(({ value }) => (value?.archived ? value.repo : [])),
  );
  const prospects = [...known.issues.values()]
    .filter(({ ref }) => !isOver(known.item(ref)))
    .map((issue) => ({
      ...issue,
      pulls: known.pullsFor(issue.ref),
      blockers: blockersOf(issue, known),
      seats: (seatsOn.get(issue.ref) ?? []).flatMap(({ seats }) => seats),
      checkpointBy: checkpoints.get(issue.ref) ?? null,
      archived: archived.has(repoOfRef(issue.ref)),
    }));
  return rankIssues(prospects, ctx.now());
}

export const listNextWork = defineOperation({
  name: "work.next",
  summary:
    "Open, unblocked, unclaimed issues, best first and with the reasons; or by `standing`, those left out.",
  allow: ["viewer"],
  input: z.strictObject({
    standing: standingSchema.default("ready"),
    repo: z.string().trim().toLowerCase().max(200).optional(),
    q: z.string().max(200).default("").describe("Words of the ref, title or labels."),
    ...pageFields(50, 1000),
  }),
  output: nextWorkSchema,
  async run(ctx, { standing, repo, q, limit, cursor }) {
    const start = decodeCursor(cursor, z.int().min(0)) ?? 0;
    const found = (await rankedIssues(ctx)).filter(
      ({ ref, title, labels }) =>
        (!repo || repoOfRef(ref) === repo) && matchesWords(q, [ref, title, ...labels]),
    );
    const counts = { ready: 0, claimed: 0, blocked: 0, held: 0, unknown: 0 };
    for (const issue of found) counts[issue.standing]++;
    const end = start + limit;
    const issues = found.filter((issue) => issue.standing === standing).slice(start, end);
    return { issues, counts, nextCursor: counts[standing] > end ? encodeCursor(end) : null };
  },
});
