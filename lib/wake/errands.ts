import { isInstructed, type Queue, splitAtCompaction } from "@/lib/actions/queue";
import type { Action } from "@/lib/db/types";
import { presenceOf } from "@/lib/seats/presence";
import type { DueMail, SessionFacts, WakeFacts } from "./facts";
import { compactRouteAmong } from "./reach";
import { type Route, WAKE_ROUTES, type WakeRoute } from "./routes";

/** Something that is wanted of one session, before the question of whether now is the time. */
export interface Errand {
  kind: "wake" | "compact";
  /** Null for a webhook's seat that has none. */
  session: SessionFacts | null;
  route: Route;
  action: Action | null;
  /** All that it would wake for, and the part of it that is within the hop limit. */
  mail: DueMail[];
  causes: DueMail[];
}

/** Those that lead to the session and that the seat's settings allow. */
function wakeRoutesOf({ config }: WakeFacts, session: SessionFacts | null): WakeRoute[] {
  const present = [...(session?.routes ?? []), ...(config?.webhookUrl ? ["webhook"] : [])];
  return WAKE_ROUTES.filter((route) => present.includes(route) && (config?.route ?? route) === route);
}

/** Each failure moves on to the next. */
export function nextRouteOf(facts: WakeFacts, session: SessionFacts | null): WakeRoute | undefined {
  const routes = wakeRoutesOf(facts, session);
  return routes[(facts.config?.failures ?? 0) % routes.length];
}

/** The session that is woken for what is addressed to the seat. */
export function mainSessionOf(facts: WakeFacts): SessionFacts | null {
  return facts.sessions.find((session) => nextRouteOf(facts, session)) ?? null;
}

/** An offline session may have been killed and replaced, so its being red holds back only its own wakes. */
export function whyNoNewWork({ seat, sessions }: WakeFacts, session: SessionFacts | null): string | null {
  if (seat.benchedAt) return "It is benched, so mail does not wake it.";
  const isRed = session?.red || sessions.some(({ red, live }) => red && live);
  return isRed ? "Its context is red, so mail does not wake it." : null;
}

function addresseeOf(facts: WakeFacts, { kind, sessionId }: Action): SessionFacts | null | undefined {
  const named = facts.sessions.find(({ externalId }) => externalId === sessionId);
  const anyWillDo = sessionId === null ? kind !== "compact" : kind === "recover";
  // A webhook may have an agent behind it whose sessions Watchbill does not see.
  const unseen = facts.sessions.length === 0 && kind !== "compact";
  return named ?? (anyWillDo || unseen ? mainSessionOf(facts) : undefined);
}

function queueOf(facts: WakeFacts, session: SessionFacts | null): Queue<Action> {
  const own = facts.actions.filter((action) => addresseeOf(facts, action) === session);
  return splitAtCompaction(own, compactRouteAmong(session?.routes ?? []) !== undefined);
}

/** A delegation to a seat wakes it through its mail, under the rules for new work. */
function needsWake(action: Action): boolean {
  return !action.wokenAt && (isInstructed(action) || action.kind === "recover" || action.kind === "wake");
}

function mailBefore(facts: WakeFacts, compaction: Action | null): DueMail[] {
  return facts.mail.filter(({ seq }) => seq <= (compaction?.mailSeq ?? seq));
}

function actionErrand(facts: WakeFacts, session: SessionFacts | null): Errand | null {
  const { ahead, compaction } = queueOf(facts, session);
  const route = nextRouteOf(facts, session);
  const refused = whyNoNewWork(facts, session);
  const mail = refused ? [] : mailBefore(facts, compaction);
  const wake = (action: Action | undefined): Errand | null =>
    action && route ? { kind: "wake", session, route, action, mail, causes: [] } : null;

  const first = wake(ahead.find(needsWake));
  if (first || compaction?.state !== "queued") return first;
  const mailFirst = (facts.firstUnread ?? Infinity) <= (compaction.mailSeq ?? 0);
  const delivering = mailFirst && !compaction.wokenAt && !refused && wake(compaction);
  const by = compactRouteAmong(session?.routes ?? []);
  return (
    delivering ||
    (by ? { kind: "compact", session, route: by, action: compaction, mail: [], causes: [] } : null)
  );
}

/** A session that hangs in a turn or at a dialog may stay so for hours, and an idle one beside it can read now. */
function readerOf(facts: WakeFacts, now: Date): SessionFacts | null {
  const main = mainSessionOf(facts);
  const hangs = main && !["idle", "working"].includes(presenceOf(main, now));
  const idle = facts.sessions.find(
    (session) => presenceOf(session, now) === "idle" && nextRouteOf(facts, session),
  );
  return (hangs && idle) || main;
}

/** An answer goes to the session that asked, if that can be woken. */
function mailErrand(facts: WakeFacts, now: Date): Errand | null {
  const asker = facts.sessions.find(({ externalId }) => externalId === facts.mail[0]?.answers);
  const session = asker && !asker.red && nextRouteOf(facts, asker) ? asker : readerOf(facts, now);
  const route = nextRouteOf(facts, session);
  if (!route || facts.mail.length === 0 || queueOf(facts, session).compaction) return null;
  const causes = facts.mail.filter(({ hops }) => hops < facts.team.hopLimit);
  return { kind: "wake", session, route, action: null, mail: facts.mail, causes };
}

/** Actions in the order in which they were asked for, then mail. */
export function errandsOf(facts: WakeFacts, now: Date): Errand[] {
  const sessions = facts.sessions.length > 0 ? facts.sessions : [null];
  const asked = sessions.flatMap((session) => actionErrand(facts, session) ?? []);
  const mail = mailErrand(facts, now);
  return [...asked.sort((a, b) => (a.action?.seq ?? 0) - (b.action?.seq ?? 0)), ...(mail ? [mail] : [])];
}
