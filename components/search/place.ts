import { withQuery } from "@/components/data/api";

/** The filters that a phone folds away. */
export const NARROWERS = ["seat", "harness", "repo", "speaker", "tool", "from", "to", "session"] as const;
const FIELDS = ["q", "kind", "sort", ...NARROWERS] as const;

/** What the Search page shows, all of which is in its address. An empty field is not set. */
export type Place = Record<(typeof FIELDS)[number], string>;

export const UNFILTERED = Object.fromEntries(["kind", ...NARROWERS].map((name) => [name, ""]));

export function readPlace(query: Pick<URLSearchParams, "get">): Place {
  return Object.fromEntries(FIELDS.map((name) => [name, query.get(name) ?? ""])) as Place;
}

export function isFiltered(place: Place): boolean {
  return Boolean(place.kind) || NARROWERS.some((name) => place[name]);
}

/** A day on the page is the person's own, while the API's is in UTC. */
export function localMidnight(day: string, daysLater: number): string {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  // A year that is still being typed, such as 0020, sets no bound.
  return time.getTime() > 0 ? time.toISOString() : "";
}

export function apiPathOf(place: Place): string {
  const days = { from: localMidnight(place.from, 0), to: localMidnight(place.to, 1) };
  return withQuery("/search", {
    ...place,
    ...days,
    q: place.q.trim(),
    tool: place.tool.trim(),
    partial: "true",
  });
}
