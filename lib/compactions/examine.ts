import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { clip, storable } from "@/lib/core/text";
import type { Reader } from "@/lib/db/types";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import { findHarness } from "@/lib/harnesses/registry";
import type { StoredSession } from "@/lib/ingest/stored";
import { readableSession, replay } from "@/lib/transcripts/replay";
import { compare, type Remains, survivors } from "./compare";
import { FACT_KINDS, type Facts } from "./facts";
import { boundaryOf, type Stretch, stretchesOf } from "./stretches";
import { type Boundary, boundarySchema, type CompactionView, compactionViewSchema } from "./views";

const MAX_TEXT_LENGTH = 200_000;
/** For a session outside any repository, whose refs are shown by their number alone. */
const NO_REPO = "unknown/unknown";

const idSchema = z.string().min(1).max(200).describe("Watchbill's id for the session, or the harness's.");

/** Not every harness records what a hook injects. */
async function briefOnRecord(
  db: Reader,
  session: StoredSession,
  before: Stretch,
  after: Stretch,
  next: Boundary | null,
): Promise<string | null> {
  const until = next && after.workedAt;
  const recovery = await db.recovery.findFirst({
    where: {
      ...{ seatId: session.seatId, sessionId: session.externalId, occasion: "compaction" },
      deliveredAt: { gte: new Date(before.workedAt ?? 0), lte: until ? new Date(until) : undefined },
    },
    orderBy: { at: "asc" },
    select: { brief: true },
  });
  return recovery?.brief ?? null;
}

function summaryOf({ summary }: Stretch): CompactionView["summary"] {
  if (summary?.text) return { state: "present", text: storable(clip(summary.text, MAX_TEXT_LENGTH)) };
  return { state: summary?.text === null ? "encrypted" : "absent", text: null };
}

function addCarried(own: Facts, carried: Facts): void {
  for (const kind of FACT_KINDS)
    for (const [text, fact] of carried[kind]) if (!own[kind].has(text)) own[kind].set(text, fact);
}

/** As a person knows them: refs of the session's own repository by number, and paths from its folder. */
function shortened(
  losses: ReturnType<typeof compare>,
  repo: string,
  cwd: string | null,
): ReturnType<typeof compare> {
  const trim = (kind: "refs" | "files", prefix: string, skip: number): CompactionView["refs"] => ({
    ...losses[kind],
    dropped: losses[kind].dropped.map((fact) =>
      fact.text.startsWith(prefix) ? { ...fact, text: fact.text.slice(skip) } : fact,
    ),
  });
  return {
    ...losses,
    refs: trim("refs", `${repo}#`, repo.length),
    files: cwd ? trim("files", `${cwd}/`, cwd.length + 1) : losses.files,
  };
}

export const examineCompaction = defineOperation({
  name: "compactions.examine",
  summary: "What a compaction dropped: what came before, the harness's summary, and Watchbill's brief.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({
    id: idSchema,
    index: z.coerce
      .number<number | string>()
      .int()
      .min(0)
      .describe("The boundary's index in the transcript."),
  }),
  output: compactionViewSchema,
  async run(ctx, { id, index }) {
    const db = ctx.store.read;
    const session = await readableSession(ctx, id);
    const repo = session.project.repo ?? session.laneRepo ?? NO_REPO;
    const scope = { repo, enterpriseHost: enterpriseHostOf(ctx.env) };
    let before: Stretch | null = null;
    let number = 0;
    for await (const { stretch, next } of stretchesOf(replay(db, session), scope)) {
      if (before && stretch.boundary) {
        number++;
        const brief = stretch.brief ?? (await briefOnRecord(db, session, before, stretch, next));
        const summary = summaryOf(stretch);
        const remains: Remains = {
          summary: summary.text ?? "",
          retained: stretch.summary?.retained?.join("\n") ?? "",
          brief: brief ?? "",
        };
        if (stretch.boundary.index === index) {
          return {
            ...stretch.boundary,
            ...shortened(compare(before.facts, remains), repo, session.cwd),
            ...{ number, summary, before: before.talk, tokensAfter: stretch.firstTokens },
            keptLatest: findHarness(session.harness)?.keepsLatestAtCompaction ?? false,
            previous: before.boundary?.index ?? null,
            next: next?.index ?? null,
            brief:
              brief === null
                ? null
                : { text: storable(clip(brief, MAX_TEXT_LENGTH)), inTranscript: stretch.brief !== null },
          };
        }
        addCarried(stretch.facts, survivors(before.facts, remains));
      }
      if (!next || next.index > index) break;
      before = stretch;
    }
    throw new WatchbillError(
      "not_found",
      `Item ${index} of this session is no compaction. Its /compactions route lists them.`,
    );
  },
});

export const listCompactions = defineOperation({
  name: "compactions.list",
  summary: "A session's compactions, oldest first.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({ id: idSchema }),
  output: z.object({ compactions: z.array(boundarySchema) }),
  async run(ctx, { id }) {
    const compactions: Boundary[] = [];
    for await (const events of replay(ctx.store.read, await readableSession(ctx, id))) {
      for (const { event, index } of events)
        if (event.kind === "compaction" && !event.sidechain) compactions.push(boundaryOf(event, index));
    }
    return { compactions };
  },
});
