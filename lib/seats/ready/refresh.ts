import { isDeepStrictEqual } from "node:util";
import { changesAfter, type LoggedChange, latestId } from "@/lib/changes/log";
import type { Runtime } from "@/lib/core/context";
import { byAttention } from "../attention";
import { ON_ROSTER, presentSeats, withoutText } from "../entries";
import { readSeatFacts, rereadSessions, type SeatFacts } from "../facts";
import { type HookFacts, hooksOf } from "../hook-state";
import { presenceOf } from "../presence";
import type { ReadyEntry } from "./entry";

export interface Roster {
  /** In the roster's order. */
  entries: readonly ReadyEntry[];
  hooks: HookFacts;
  /** The last change that it is sure to reflect. */
  changeId: number;
  /** When all of it was last read. */
  wholeAt: number;
}

const BEARING: ReadonlySet<LoggedChange["topic"]> = new Set([
  "activity",
  "seat",
  "mail",
  "recovery",
  "action",
  "github",
  "settings",
  "needs",
]);
/** Past this many, all are read, which keeps a query within SQLite's limit on parameters. */
const MOST_NAMED = 500;

async function prepareEntries(
  runtime: Runtime,
  seats: readonly SeatFacts[],
  hooks: HookFacts,
): Promise<ReadyEntry[]> {
  const now = runtime.now();
  const views = await presentSeats(runtime, seats, hooks, now);
  return views.map((view, place) => {
    const facts = seats[place] as SeatFacts;
    return {
      facts,
      presences: facts.sessions.map((session) => presenceOf(session, now)),
      view,
      withoutText: withoutText(view),
    };
  });
}

function inOrder(entries: ReadyEntry[]): ReadyEntry[] {
  return entries.sort((a, b) => byAttention(a.view, b.view));
}

export async function readRoster(runtime: Runtime): Promise<Roster> {
  const wholeAt = runtime.now().getTime();
  // Asked first, so that a write which lands during the reading is still to come.
  const changeId = await latestId(runtime.store);
  const { seats, hooks } = await readSeatFacts(runtime, ON_ROSTER);
  return { entries: inOrder(await prepareEntries(runtime, seats, hooks)), hooks, changeId, wholeAt };
}

function hasAged({ facts, presences }: ReadyEntry, now: Date): boolean {
  return facts.sessions.some((session, place) => presenceOf(session, now) !== presences[place]);
}

/** Whose fault a silence is depends on the other seats' hooks, and all seats draw on one budget of wakes. */
function affected(
  others: readonly ReadyEntry[],
  read: { seats: SeatFacts[]; hooks: HookFacts },
  now: Date,
): SeatFacts[] {
  return others.flatMap(({ facts, view }) => {
    const team = read.seats[0]?.reach.team ?? facts.reach.team;
    const same =
      isDeepStrictEqual(team, facts.reach.team) &&
      isDeepStrictEqual(view.hooks, hooksOf(facts.seat, facts.sessions, read.hooks, now));
    return same ? [] : { ...facts, reach: { ...facts.reach, team } };
  });
}

/** Reads again the seats that the change log names, and those whose presence has moved with the clock. */
export async function refreshRoster(runtime: Runtime, roster: Roster): Promise<Roster> {
  const now = runtime.now();
  const { lastId: changeId, changes: all } = await changesAfter(runtime.store, roster.changeId);
  const changes = all.filter(({ topic }) => BEARING.has(topic));
  const aged = roster.entries.filter((entry) => hasAged(entry, now)).map(({ view }) => view.id);
  const outdated = new Set([...changes.map(({ seatId }) => seatId), ...aged]);
  if (outdated.size === 0) return { ...roster, changeId };
  if (outdated.has(null) || outdated.size > MOST_NAMED) return readRoster(runtime);

  const known = new Map(roster.entries.map((entry) => [entry.view.id, entry]));
  const beyondSessions = new Set(
    changes.flatMap(({ topic, seatId }) => (topic === "activity" ? [] : seatId)),
  );
  const active = roster.entries.filter(({ view }) => outdated.has(view.id) && !beyondSessions.has(view.id));
  const fresh = await rereadSessions(
    runtime,
    active.map(({ facts }) => facts),
  );
  for (const { seat } of fresh) outdated.delete(seat.id);

  let { hooks } = roster;
  if (outdated.size > 0) {
    const ids = [...outdated] as string[];
    const read = await readSeatFacts(runtime, ON_ROSTER, { in: ids });
    const names = new Map(read.seats.map(({ seat }) => [seat.id, seat.name]));
    // Other seats' claims, collisions and actions may give the name of one that is renamed or gone.
    if (ids.some((id) => known.has(id) && known.get(id)?.view.name !== names.get(id)))
      return readRoster(runtime);
    const renewed = new Set([...ids, ...fresh.map(({ seat }) => seat.id)]);
    const team = read.seats[0]?.reach.team;
    if (team) for (const facts of fresh) facts.reach.team = team;
    fresh.push(
      ...read.seats,
      ...affected(
        roster.entries.filter(({ view }) => !renewed.has(view.id)),
        read,
        now,
      ),
    );
    hooks = read.hooks;
  }
  for (const entry of await prepareEntries(runtime, fresh, hooks)) known.set(entry.view.id, entry);
  return { ...roster, entries: inOrder([...known.values()]), hooks, changeId };
}
