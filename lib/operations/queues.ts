import { OPEN_STATES } from "@/lib/actions/open";
import type { Runtime } from "@/lib/core/context";
import { plural } from "@/lib/core/text";
import { fromJson } from "@/lib/db/json";
import { readIndexBacklog } from "@/lib/db/search/backlog";
import { SOURCE } from "@/lib/db/search/entries";
import { sqlOf } from "@/lib/db/sql";
import type { Report } from "@/lib/machines/report";
import { isSilent } from "@/lib/machines/silence";
import { endpointOf } from "@/lib/models/endpoint";
import { awaitingModel } from "@/lib/summaries/rewrite";
import { dueMailWhere } from "@/lib/wake/facts";
import { QUEUE_NAMES, type QueueName, type QueueView } from "./views";

interface Waiting {
  depth: number | null;
  /** The oldest of these is shown. */
  since?: (Date | null | undefined)[];
  note?: string;
}

const COUNT_AND_FIRST = { _count: true, _min: { createdAt: true } } as const;

function fromAggregate({ _count, _min }: { _count: number; _min: Record<string, Date | null> }): Waiting {
  return { depth: _count, since: Object.values(_min) };
}

async function indexing({ store: { read: db } }: Runtime): Promise<Waiting> {
  const { queued, sessions, firstSessionId: id } = await readIndexBacklog(sqlOf(db));
  const since = queued.map(async ({ source, first: seq }) =>
    source === SOURCE.memory
      ? (await db.memory.findUnique({ where: { seq }, select: { at: true } }))?.at
      : (await db.message.findUnique({ where: { seq }, select: { sentAt: true } }))?.sentAt,
  );
  const session = id
    ? await db.session.findUnique({ where: { id }, select: { lastActivityAt: true } })
    : null;
  return {
    depth: queued.reduce((sum, { count }) => sum + count, sessions),
    since: [...(await Promise.all(since)), session?.lastActivityAt],
  };
}

async function embeddings(ctx: Runtime): Promise<Waiting> {
  if (!(await endpointOf(ctx, "embeddings"))) return { depth: null, note: "No endpoint is set" };
  // From the keys alone, without reading a memory or a vector.
  const [lacking] = await sqlOf(ctx.store.read).all<{ count: number; first: number | null }>(
    `SELECT count(*) AS count, min("seq") AS first FROM "Memory"
     WHERE NOT EXISTS (SELECT 1 FROM "MemoryVector" WHERE "memorySeq" = "seq")`,
  );
  const seq = lacking?.first ?? null;
  const first =
    seq === null ? null : await ctx.store.read.memory.findUnique({ where: { seq }, select: { at: true } });
  return { depth: lacking?.count ?? 0, since: [first?.at] };
}

async function summaries(ctx: Runtime): Promise<Waiting> {
  if (!(await endpointOf(ctx, "chat"))) return { depth: null, note: "No endpoint is set" };
  const where = awaitingModel(ctx.now());
  return fromAggregate(await ctx.store.read.summary.aggregate({ where, _count: true, _min: { at: true } }));
}

/** As of each one's last heartbeat. */
async function collectors(ctx: Runtime): Promise<Waiting> {
  const machines = await ctx.store.read.machine.findMany({ where: { heardAt: { not: null } } });
  if (machines.length === 0) return { depth: null, note: "No collector has reported yet" };
  const reports = machines.flatMap(({ report, heardAt }) =>
    report ? [{ ...fromJson<Report>(report), heardAt: Number(heardAt) }] : [],
  );
  const unsent = ({ backlog, spooled }: Report): number => backlog + (spooled?.batches ?? 0);
  const silent = machines.filter((machine) => isSilent(machine, ctx.now())).length;
  return {
    depth: silent === machines.length ? null : reports.reduce((sum, report) => sum + unsent(report), 0),
    since: reports.filter(unsent).map(({ heardAt, lagMs }) => new Date(heardAt - (lagMs ?? 0))),
    note: silent > 0 ? `${plural(silent, "machine is", "machines are")} not reporting` : undefined,
  };
}

const READERS: Record<QueueName, (ctx: Runtime) => Promise<Waiting>> = {
  indexing,
  embeddings,
  summaries,
  wakes: async ({ store, now }) =>
    fromAggregate(
      await store.read.delivery.aggregate({
        where: dueMailWhere(now()),
        _count: true,
        _min: { wakeAt: true },
      }),
    ),
  actions: async ({ store }) =>
    fromAggregate(
      await store.read.action.aggregate({ where: { state: { in: OPEN_STATES } }, ...COUNT_AND_FIRST }),
    ),
  alerts: async ({ store }) =>
    fromAggregate(
      await store.read.alertDelivery.aggregate({
        where: { state: { in: ["queued", "sending"] } },
        ...COUNT_AND_FIRST,
      }),
    ),
  posts: async ({ store }) =>
    fromAggregate(
      await store.read.githubPost.aggregate({
        where: { state: "queued" },
        _count: true,
        _min: { approvedAt: true },
      }),
    ),
  collectors,
};

/** From the store alone, so that every replica gives the same. */
export async function readQueues(ctx: Runtime): Promise<QueueView[]> {
  const queues: QueueView[] = [];
  for (const name of QUEUE_NAMES) {
    const { depth, since = [], note = null } = await READERS[name](ctx);
    const times = since.flatMap((at) => at?.getTime() ?? []);
    // A wake can be due a moment from now.
    const oldestAt =
      depth && times.length > 0 ? new Date(Math.min(ctx.now().getTime(), ...times)).toISOString() : null;
    queues.push({ name, depth, oldestAt, note });
  }
  return queues;
}
