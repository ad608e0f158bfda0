import type { Context } from "@/lib/core/context";
import type { Session } from "@/lib/db/types";
import { reassessSeat } from "@/lib/ingest/reassess";
import { targetOf } from "@/lib/lanes/github";
import { liveSince } from "@/lib/seats/presence";
import { pruneCache, readEntries } from "./cache";
import { type Credential, currentCredential } from "./credential";
import { fetchTargets } from "./fetch-targets";
import { askLogin } from "./graphql/ask";
import { openLink } from "./link";
import { type Memory, memoryOf } from "./memory";
import { dueLanes, retryAfterMs, untilLaneDue } from "./schedule";
import { noteContact, pauseOf, readStanding } from "./standing";
import { couldExist, type Facts, type Target } from "./targets";

/** Longer than GitHub's own ten seconds, so that a batch which it cuts off can be halved. */
const TIMEOUT_MS = 25_000;
const PRUNE_EVERY_MS = 60 * 60_000;

type LiveLane = Pick<Session, "id" | "seatId"> & { target: Target };

/** Keeps claimed lanes, and those of live sessions, current. It sends nothing unless something is due, and returns how long that will be. */
export async function refreshLanes(ctx: Context): Promise<number> {
  const credential = await currentCredential(ctx);
  const memory = memoryOf(ctx, credential);
  if (memory.refreshing) return 0;
  memory.refreshing = true;
  try {
    await identifyToken(ctx, credential, memory);
    const restMs = await refreshDue(ctx, credential, memory);
    if (ctx.now().getTime() - memory.prunedAt >= PRUNE_EVERY_MS) {
      memory.prunedAt = ctx.now().getTime();
      await pruneCache(ctx);
    }
    return restMs;
  } finally {
    memory.refreshing = false;
  }
}

/** GITHUB_TOKEN is not verified when it is set, so this is where a wrong one comes to light. */
async function identifyToken(ctx: Context, credential: Credential, memory: Memory): Promise<void> {
  const now = ctx.now();
  const { attempts, at } = memory.identified;
  if (!credential.token || (attempts > 0 && now.getTime() < at + retryAfterMs(attempts))) return;
  const standing = await readStanding(ctx.store.read, credential);
  if (standing.login || pauseOf(standing, true, now)) return;
  memory.identified = { attempts: attempts + 1, at: now.getTime() };
  const link = openLink(ctx, credential, TIMEOUT_MS, standing);
  const login = await askLogin(link).catch(() => undefined);
  await ctx.store.write(async (tx) => {
    const unchanged = (await currentCredential(ctx, tx)).reader === credential.reader;
    if (unchanged) await noteContact(tx, ctx, credential, { ...link, login });
  });
}

async function liveLanes(ctx: Context): Promise<LiveLane[]> {
  const sessions = await ctx.store.read.session.findMany({
    where: { role: "main", activity: { not: "ended" }, lastActivityAt: { gt: liveSince(ctx.now()) } },
    select: { id: true, seatId: true, laneRepo: true, laneNumber: true, laneBranch: true },
    orderBy: { lastActivityAt: "desc" },
  });
  return sessions.flatMap(({ id, seatId, ...lane }) => {
    const target = targetOf(lane);
    return target && couldExist(target) ? [{ id, seatId, target }] : [];
  });
}

function taskOf(facts: Facts | null | undefined): string {
  return facts && "title" in facts ? `${facts.title}\n${facts.body}` : "";
}

async function refreshDue(ctx: Context, credential: Credential, memory: Memory): Promise<number> {
  const lanes = await liveLanes(ctx);
  const claims = await ctx.store.read.laneClaim.findMany({ where: { current: true, state: "held" } });
  const wanted = [...lanes.map(({ target }) => target), ...claims.flatMap((claim) => targetOf(claim) ?? [])];
  if (wanted.length === 0) return Infinity;
  const targets = [...new Map(wanted.filter(couldExist).map((target) => [target.key, target])).values()];
  const standing = await readStanding(ctx.store.read, credential);
  const known = { credential, standing, entries: await readEntries(ctx.store.read, targets) };
  const now = ctx.now();
  const due = dueLanes(targets, known, now);
  const fetched = await fetchTargets(ctx, known, due, TIMEOUT_MS);

  // Compared with what was last seen here, since a recovery may have been first to read the new text.
  const tasks = new Map<string, string>();
  const retasked = new Set<string>();
  for (const { id, seatId, target } of lanes) {
    const task = taskOf((fetched.get(target.key) ?? known.entries.get(target.key)?.reading)?.value);
    tasks.set(id, task);
    if (task !== (memory.tasks.get(id) ?? "")) retasked.add(seatId);
  }
  for (const seatId of retasked) await reassessSeat(ctx, seatId);
  memory.tasks = tasks;
  return due.length > 0 ? 0 : untilLaneDue(targets, known, now);
}
