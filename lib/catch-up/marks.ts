import { hasRole } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { clip } from "@/lib/core/text";
import { fromJson } from "@/lib/db/json";
import type { Level } from "@/lib/health/model";
import { type CheckView, confidenceSchema, recoveryStateSchema } from "@/lib/recovery/views";
import { compactionsIn } from "@/lib/trends/compactions";
import { during, mainSessionsIn, type Scope, seatsIn } from "@/lib/trends/scope";
import { withoutCopies } from "@/lib/trends/twins";
import type { Mark } from "./views";

/** Of each kind. One more is read, to tell that there were more. */
export const MAX_MARKS = 2000;
const take = MAX_MARKS + 1;
const MAX_SUBJECT = 120;

export interface Placed {
  seatId: string;
  mark: Mark;
}

/** `names` has every seat, by id. Each source gives its latest marks first. */
export type Source = (ctx: Context, scope: Scope, names: ReadonlyMap<string, string>) => Promise<Placed[]>;

function seatUrl(names: ReadonlyMap<string, string>, seatId: string, tab: string = ""): string {
  return `/seats/${encodeURIComponent(names.get(seatId) ?? seatId)}${tab}`;
}

export const levelMarks: Source = async ({ store, caller }, scope, names) => {
  const rows = await store.read.levelChange.findMany({
    where: { at: during(scope), session: mainSessionsIn(scope) },
    include: { session: { select: { seatId: true } } },
    orderBy: { at: "desc" },
    take,
  });
  return (await withoutCopies(store.read, "LevelChange", rows)).map(
    ({ id, at, level, item, sessionId, session: { seatId } }) => {
      const url = hasRole(caller, "reader") ? `/archive/${sessionId}?at=${item}` : seatUrl(names, seatId);
      return {
        seatId,
        mark: { kind: "level", id: `level-${id}`, at: at.toISOString(), url, level: level as Level },
      };
    },
  );
};

export const compactionMarks: Source = async ({ store, caller }, scope, names) => {
  const latest = (await compactionsIn(store.read, scope)).slice(-take).reverse();
  return latest.map(({ id, at, seatId, archiveId, item, trigger, tokensBefore, outcome }) => {
    const page = `/archive/${archiveId}${item === null ? "" : `/compactions/${item}`}`;
    const url = hasRole(caller, "reader") ? page : seatUrl(names, seatId, "/sessions");
    return {
      seatId,
      mark: {
        kind: "compaction",
        id: `compaction-${id}`,
        at: at.toISOString(),
        url,
        trigger,
        tokensBefore,
        outcome,
      },
    };
  });
};

export const recoveryMarks: Source = async ({ store }, scope, names) => {
  const rows = await store.read.recovery.findMany({
    where: { at: during(scope), seat: seatsIn(scope) },
    select: { id: true, at: true, seatId: true, state: true, confidence: true, checks: true },
    orderBy: { at: "desc" },
    take,
  });
  return rows.map(({ id, at, seatId, state, confidence, checks }) => ({
    seatId,
    mark: {
      kind: "recovery",
      id,
      at: at.toISOString(),
      url: seatUrl(names, seatId, `/ledgers?recovery=${id}`),
      state: recoveryStateSchema.parse(state),
      confidence: confidenceSchema.parse(confidence),
      unsettled: fromJson<CheckView[]>(checks).flatMap(({ key, status }) =>
        status === "failed" || status === "skipped" ? key : [],
      ),
    },
  }));
};

export const actionMarks: Source = async ({ store }, scope, names) => {
  const rows = await store.read.action.findMany({
    where: { seat: seatsIn(scope), OR: [{ createdAt: during(scope) }, { finishedAt: during(scope) }] },
    select: {
      id: true,
      seatId: true,
      kind: true,
      state: true,
      requestedBy: true,
      createdAt: true,
      finishedAt: true,
    },
    orderBy: { seq: "desc" },
    take,
  });
  return rows.map(({ id, seatId, kind, state, requestedBy, createdAt, finishedAt }) => {
    const at = (finishedAt && createdAt < scope.since ? finishedAt : createdAt).toISOString();
    const url = seatUrl(names, seatId, `/actions?action=${id}`);
    return { seatId, mark: { kind: "action", id, at, url, action: kind, state, requestedBy } as Mark };
  });
};

export const mailMarks: Source = async ({ store, caller }, scope, names) => {
  const { seatId, projectIds } = scope;
  const ids = projectIds
    ? (await store.read.seat.findMany({ where: seatsIn(scope), select: { id: true } })).map(({ id }) => id)
    : seatId && [seatId];
  const own = ids ? { in: ids } : undefined;
  const rows = await store.read.message.findMany({
    where: {
      sentAt: during(scope),
      OR: [
        { senderKind: "seat", senderId: own },
        { senderKind: { not: "seat" }, deliveries: { some: { recipientId: own } } },
      ],
    },
    select: {
      ...({
        id: true,
        threadId: true,
        sentAt: true,
        subject: true,
        address: true,
        handover: true,
        retractedAt: true,
      } as const),
      ...({ senderKind: true, senderId: true, senderName: true } as const),
      deliveries: { select: { recipientId: true } },
    },
    orderBy: { sentAt: "desc" },
    take,
  });
  const mayRead = hasRole(caller, "reader");
  return rows.flatMap((message) => {
    const sent = message.senderKind === "seat";
    const holders = sent ? [message.senderId] : message.deliveries.map(({ recipientId }) => recipientId);
    const to = message.address === "AGENT:*" ? "everyone" : message.address.replace(/^@/, "");
    return holders
      .filter((holder) => names.has(holder) && (!ids || ids.includes(holder)))
      .map(
        (holder): Placed => ({
          seatId: holder,
          mark: {
            kind: "mail",
            id: message.id,
            at: message.sentAt.toISOString(),
            url: mayRead ? `/mail?thread=${encodeURIComponent(message.threadId)}` : seatUrl(names, holder),
            direction: !sent ? "received" : message.handover ? "handover" : "sent",
            party: sent ? to : message.senderName,
            subject: mayRead && !message.retractedAt ? clip(message.subject, MAX_SUBJECT) : null,
          },
        }),
      );
  });
};
