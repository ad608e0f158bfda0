import { describeAgent } from "@/components/seat/looks";
import { groupBy } from "@/lib/core/group";
import { hasWords } from "@/lib/core/words";
import { laneLabel } from "@/lib/seats/lane-label";
import type { SeatView } from "@/lib/seats/views";
import { FACET_NAMES, FACETS, type FacetName, repositoryOf } from "./facets";

/** Long enough that Friday's team is still there on Monday. */
export const FOLD_AFTER_DAYS = 3;
const DAY_MS = 24 * 60 * 60 * 1000;

/** What the Team page shows, all of which is in its address. */
export interface TeamView {
  text: string;
  chosen: Record<FacetName, string[]>;
  grouped: boolean;
  cards: boolean;
  unfolded: boolean;
}

/** A folder's name can hold a comma, which stands between the values of a field. */
export function joinValues(values: readonly string[]): string {
  return values.map((value) => value.replaceAll(",", "%2C")).join(",");
}

function splitValues(field: string | null): string[] {
  return (field ?? "")
    .split(",")
    .filter(Boolean)
    .map((value) => value.replaceAll("%2C", ","));
}

export function readView(query: Pick<URLSearchParams, "get">): TeamView {
  const chosen = FACET_NAMES.map((name) => [name, splitValues(query.get(name))]);
  return {
    text: query.get("q") ?? "",
    chosen: Object.fromEntries(chosen),
    grouped: query.get("group") === "repo",
    cards: query.get("layout") === "cards",
    unfolded: query.get("old") === "show",
  };
}

export const UNFILTERED: Record<string, string> = Object.fromEntries(
  ["q", ...FACET_NAMES].map((name) => [name, ""]),
);

export function isFiltered({ text, chosen }: TeamView): boolean {
  return text.trim() !== "" || FACET_NAMES.some((name) => chosen[name].length > 0);
}

function textOf(seat: SeatView): string {
  const { name, host, project, presence, health, wake, benched, lane } = seat;
  const states = [presence, health.level, wake.state, benched ? "benched" : null];
  const work = [project.name, project.repo, lane && laneLabel(lane), lane?.github?.title];
  return [name, host, describeAgent(seat), ...states, ...work].join(" ");
}

function passes(seat: SeatView, { text, chosen }: TeamView): boolean {
  const inFacets = FACET_NAMES.every(
    (name) => chosen[name].length === 0 || chosen[name].includes(FACETS[name].of(seat)),
  );
  return inFacets && (text === "" || hasWords(textOf(seat), text));
}

function isLongOffline({ presence, lastActivityAt }: SeatView, now: number): boolean {
  return presence === "offline" && now - Date.parse(lastActivityAt ?? "") > FOLD_AFTER_DAYS * DAY_MS;
}

export interface Arranged {
  shown: SeatView[];
  /** How many of those that pass the filters stand behind the fold, open or shut. */
  old: number;
}

/** Nothing is folded away from a person who has typed its name, or whose filters find nothing else. */
export function arrange(seats: readonly SeatView[], view: TeamView, now: number): Arranged {
  const passing = seats.filter((seat) => passes(seat, view));
  const recent = passing.filter((seat) => !isLongOffline(seat, now));
  const sought = view.text.trim() !== "" || (recent.length === 0 && isFiltered(view));
  if (sought) return { shown: passing, old: 0 };
  return { shown: view.unfolded ? passing : recent, old: passing.length - recent.length };
}

/** More than a screen holds. They are painted before the others are worked on, and always whole. */
export const AT_TOP = 30;

export interface Group {
  /** Null when the roster is not grouped. */
  name: string | null;
  seats: readonly SeatView[];
  /** The first of `seats`, or all of them once the page has been painted. */
  drawn: readonly SeatView[];
  /** How many seats come before it on the page. */
  above: number;
}

/** Each repository stands where its most urgent seat would. The first `room` seats from the top of the page are drawn. */
export function groupsOf(seats: readonly SeatView[], grouped: boolean, room: number = seats.length): Group[] {
  let above = 0;
  return [...groupBy(seats, (seat) => (grouped ? repositoryOf(seat) : null))].map(([name, own]) => {
    const group = { name, seats: own, drawn: own.slice(0, Math.max(0, room - above)), above };
    above += own.length;
    return group;
  });
}
