import { isDeepStrictEqual } from "node:util";
import type { Context, Runtime } from "@/lib/core/context";
import { isWatchbillError, WatchbillError } from "@/lib/core/errors";
import type { Store } from "@/lib/db/types";
import { wasPurged } from "@/lib/privacy/purge/tombstones";
import { refreshRules } from "@/lib/privacy/rules/in-force";
import type { OwnRules } from "@/lib/transcripts/redact/own";
import { noteArchived, type RawRecord } from "./archive/digests";
import type { Batch, Receipt } from "./batch";
import { commitBatches, type Ready, type SessionKeys } from "./commit";
import { checkpointIfDue } from "./derived";
import { inGroups } from "./groups";
import { prepareBatch } from "./prepare";
import { reassessSeat } from "./reassess";
import { findOwnSource, hostOf, requireOwnSession } from "./sender";
import { cursorOf } from "./sources";

const MAX_ATTEMPTS = 50;
/** In characters. A larger batch would hold up the live seats that shared its transaction. */
const SMALL_BATCH = 64 * 1024;

interface Job {
  ctx: Context;
  batch: Batch;
  parsed: readonly RawRecord[];
}

/** A refusal; or what was prepared, with its session if it was stored, and null if another writer came first. */
type Attempt = Receipt | { ready: Ready; session: SessionKeys | null };

/** The digest stays, so that a record is still known as a copy after the team's rules have changed. */
function underRules(record: RawRecord, rules: OwnRules): RawRecord {
  const line = rules.record(record.line);
  return line === record.line ? record : { ...record, line, value: JSON.parse(line) };
}

async function prepare({ ctx, batch, parsed }: Job, rules: OwnRules | null): Promise<Receipt | Ready> {
  const host = await hostOf(ctx);
  const source = await findOwnSource(ctx, host, batch.path);
  if (!isDeepStrictEqual(cursorOf(source), batch.follows)) return { taken: false, added: 0 };
  if (batch.opening && (await wasPurged(ctx.store.read, batch.opening, new Date(batch.modifiedAt)))) {
    return { taken: false, added: 0, purged: true };
  }
  const records = rules ? parsed.map((record) => underRules(record, rules)) : parsed;
  const prepared = await prepareBatch(ctx, host, batch, records, source);
  requireOwnSession(ctx, prepared.target.stored);
  return { ...prepared, host, batch, source };
}

/** One transaction for all. If that fails, each has its own, so that a batch fails alone. */
function commit(
  ctx: Runtime,
  batches: readonly Ready[],
  rules: OwnRules | null,
): (ready: Ready) => Promise<SessionKeys | null> {
  const write = (some: readonly Ready[]): Promise<(SessionKeys | null)[]> =>
    // A purge that has begun meanwhile may have looked here already.
    ctx.store.write(async (tx) =>
      (await refreshRules(ctx.home)) === rules ? commitBatches(tx, ctx, some) : [],
    );
  let together: ReturnType<typeof write> | undefined;
  return async (ready) => {
    together ??= write(batches);
    try {
      return (await together)[batches.indexOf(ready)] ?? null;
    } catch (error) {
      if (batches.length === 1 || (isWatchbillError(error) && error.code === "unavailable")) throw error;
      return (await write([ready]))[0] ?? null;
    }
  };
}

/** Prepared side by side, the jobs share their reads too. All are for one store. */
async function attemptAll(jobs: readonly Job[]): Promise<PromiseSettledResult<Attempt>[]> {
  const ctx = (jobs[0] as Job).ctx;
  const rules = await refreshRules(ctx.home);
  const prepared = await Promise.allSettled(jobs.map((job) => prepare(job, rules)));
  const batches = prepared.flatMap((each) =>
    each.status === "fulfilled" && "target" in each.value ? each.value : [],
  );
  const sessionOf = commit(ctx, batches, rules);
  return Promise.allSettled(
    prepared.map(async (each) => {
      if (each.status === "rejected") throw each.reason;
      return "target" in each.value
        ? { ready: each.value, session: await sessionOf(each.value) }
        : each.value;
    }),
  );
}

const groups = new WeakMap<Store, (job: Job) => Promise<Attempt>>();

async function attempt(job: Job): Promise<Attempt> {
  const { ctx, batch, parsed } = job;
  if (batch.opening || parsed.reduce((size, { line }) => size + line.length, 0) > SMALL_BATCH) {
    const [outcome] = (await attemptAll([job])) as [PromiseSettledResult<Attempt>];
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  }
  const inGroup = groups.get(ctx.store) ?? inGroups(attemptAll);
  groups.set(ctx.store, inGroup);
  return inGroup(job);
}

async function followUp(ctx: Context, { growth, target, added }: Ready, session: SessionKeys): Promise<void> {
  if (!growth) return;
  noteArchived(session.id, target.stored?.archive.records ?? 0, added);
  await checkpointIfDue(ctx, { ...session, ...growth.columns }, target.stored, growth.health);
  // Where this session compacted says where the seat's others will.
  if (growth.folded.compactions.some(({ trigger }) => trigger === "auto"))
    await reassessSeat(ctx, session.seatId);
}

/** Answers once the batch is committed. Small additions to known files that come together share a transaction. */
export async function takeBatch(ctx: Context, batch: Batch, parsed: readonly RawRecord[]): Promise<Receipt> {
  for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
    const outcome = await attempt({ ctx, batch, parsed });
    if ("taken" in outcome) return outcome;
    if (!outcome.session) continue;
    await followUp(ctx, outcome.ready, outcome.session);
    return { taken: true, added: outcome.ready.added.length };
  }
  throw new WatchbillError("conflict", "Another program keeps writing to this session. Try again later.");
}
