import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { listed } from "@/lib/db/listed";
import { sqlOf } from "@/lib/db/sql";
import { readTogether } from "@/lib/db/together";
import type { Seat, SessionHook } from "@/lib/db/types";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import { peekLive } from "@/lib/github/live";
import { formatRef } from "@/lib/github/refs";
import { findHarness } from "@/lib/harnesses/registry";
import type { Harness } from "@/lib/harnesses/types";
import { assess } from "@/lib/health/assess";
import type { Cosine } from "@/lib/health/drift";
import type { Assessment, Level, Thresholds } from "@/lib/health/model";
import { modelFactsOf, type Tracker } from "@/lib/health/tracker";
import { teamThresholds, thresholdsFor } from "@/lib/seats/thresholds";
import { type LaneScope, laneOf } from "./fold/lane";
import type { Folded, FoldState, SeenCompaction } from "./fold/state";
import { hooksKeepUp } from "./hooked";

const RECENT_COMPACTIONS = 5;
const COMPACTIONS_LOADED = 100;

/** All that a session's lane and health depend on besides its own records. */
export interface Basis extends LaneScope {
  harness: Harness;
  thresholds: Thresholds;
  limitOverride: number | null;
  hook: SessionHook | null;
  /** The seat's automatic compactions. */
  compactions: SeenCompaction[];
  /** The text of the issue or pull request that the session was on when this was loaded, if that is cached. */
  task: { repo: string; number: number; text: string | null } | null;
  cosine?: Cosine | null;
}

export function requireHarness(id: string): Harness {
  const harness = findHarness(id);
  if (harness) return harness;
  throw new WatchbillError(
    "invalid_input",
    `This version cannot read "${id}" transcripts. Update Watchbill.`,
  );
}

/** Of each seat, the latest first, but for those of the session `except`. */
const automaticCompactions = readTogether(async (db, seats: { seatId: string; except: string }[]) => {
  const sql = sqlOf(db);
  const list = listed(sql, seats);
  const rows = await sql.all<SeenCompaction & { n: number }>(
    `SELECT * FROM (
       SELECT l.n, c.*, ROW_NUMBER() OVER (PARTITION BY l.n ORDER BY c."at" DESC) AS place
       FROM ${list.table} l CROSS JOIN "Session" s CROSS JOIN "Compaction" c
       WHERE s."seatId" = l."seatId" AND s."role" = 'main' AND s."id" <> l."except" AND c."sessionId" = s."id" AND c."trigger" = 'auto'
     ) ranked WHERE place <= ${COMPACTIONS_LOADED} ORDER BY place`,
    [list.value],
  );
  const bySeat = seats.map((): SeenCompaction[] => []);
  for (const row of rows) bySeat[row.n]?.push({ ...row, at: new Date(row.at) });
  return bySeat;
});

/** `seat` is null for one that is yet to be made. `rereading` is a session whose stored history is void. */
export async function loadBasis(
  ctx: Runtime,
  where: {
    harness: Harness;
    seat: Seat | null;
    repo: string | null;
    defaultBranch: string | null;
    hook: SessionHook | null;
  },
  rereading?: string,
): Promise<Basis> {
  const db = ctx.store.read;
  const { seat, ...scope } = where;
  return {
    ...scope,
    enterpriseHost: enterpriseHostOf(ctx.env),
    thresholds: await (seat ? thresholdsFor(db, seat) : teamThresholds(db)),
    limitOverride: seat?.limitOverride ?? null,
    compactions: seat ? await automaticCompactions(db, { seatId: seat.id, except: rereading ?? "" }) : [],
    task: null,
  };
}

/** Adds what the cache holds on the session's lane. It never waits for GitHub. */
export async function withTask(ctx: Runtime, basis: Basis, state: FoldState): Promise<Basis> {
  const { laneRepo: repo, laneNumber: number } = laneOf(state.lane, basis);
  if (!repo || !number || (basis.task?.repo === repo && basis.task.number === number)) return basis;
  const live = await peekLive(ctx, { refs: [{ repo, number }], branches: [], repos: [] });
  const facts = live.refs.get(formatRef({ repo, number }))?.value;
  return { ...basis, task: { repo, number, text: facts ? `${facts.title}\n${facts.body}` : null } };
}

/** The lowest of the recent automatic compactions on this model and harness version. */
function observedLimit(seen: readonly SeenCompaction[], { model, version }: Tracker): number | null {
  const alike = seen.filter(
    (one) => one.trigger === "auto" && one.model === model && one.version === version,
  );
  // A fork's copy of a compaction is the same compaction.
  const distinct = new Map(alike.map((one) => [one.recordId ?? one, one]));
  const sizes = [...distinct.values()]
    .sort((a, b) => b.at.getTime() - a.at.getTime())
    .slice(0, RECENT_COMPACTIONS)
    .flatMap(({ tokensBefore }) => tokensBefore || []);
  return sizes.length > 0 ? Math.min(...sizes) : null;
}

/** The text of the issue or pull request that the session is on, if the basis has it. */
export function issueOf(basis: Basis, state: FoldState): string | null {
  const { task } = basis;
  const lane = task && laneOf(state.lane, basis);
  return task && lane?.laneRepo === task.repo && lane.laneNumber === task.number ? task.text : null;
}

export function assessFold(
  { state, tracker, compactions }: Pick<Folded, "state" | "tracker" | "compactions">,
  basis: Basis,
): Assessment {
  const { cosine, thresholds, limitOverride, hook } = basis;
  const known = hook?.window ? { ...tracker, window: hook.window } : tracker;
  return assess(known, {
    tiers: basis.harness.contextTiers(modelFactsOf(known)),
    thresholds,
    limitOverride,
    observedLimit: observedLimit([...basis.compactions, ...compactions.slice(-COMPACTIONS_LOADED)], tracker),
    connected: hooksKeepUp(hook, new Date(state.workedAt ?? 0)),
    task: issueOf(basis, state),
    cosine,
  });
}

/** The level alone, for each reply of a history. Drift costs the most, and is left out where it cannot matter. */
export function levelOfFold(folded: Folded, basis: Basis): Level {
  const tracker = { ...folded.tracker, task: null };
  const rough = assessFold({ ...folded, tracker }, { ...basis, task: null });
  const states = Object.values(rough.indicators).map(({ state }) => state);
  const count = (state: string): number => states.filter((one) => one === state).length;
  const greenEvenIfDrifting = rough.countedLevel === "green" && count("triggered") + 1 < count("ok");
  return greenEvenIfDrifting ? rough.level : assessFold(folded, basis).level;
}
