import type { RefFacts } from "./model";

export const COMMENTS_KEPT = 10;

/** A comment, or with a `state` (in lower case) a review. One without a time was never submitted. */
export interface Remark {
  author: string | null;
  at: string | null;
  body: string;
  url: string;
  state?: string;
}

const VERDICTS = new Map([
  ["approved", "Approved."],
  ["changes_requested", "Requested changes."],
]);

/** Each reviewer's last opinion counts. `reviews` is oldest first. */
export function verdictOf(
  reviews: readonly Pick<Remark, "author" | "state">[],
): NonNullable<RefFacts["review"]> {
  const opinions = reviews.filter(({ state }) => state !== "commented" && state !== "pending");
  const standing = new Set(new Map(opinions.map(({ author, state }) => [author, state])).values());
  if (standing.has("changes_requested")) return "changes-requested";
  return standing.has("approved") ? "approved" : "none";
}

export function latestRemarks(remarks: readonly Remark[]): RefFacts["comments"] {
  return remarks
    .flatMap(({ author, at, body, url, state }) => {
      const text = body.trim() || VERDICTS.get(state ?? "");
      return at && text && state !== "pending" ? [{ author: author ?? "ghost", at, body: text, url }] : [];
    })
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .slice(-COMMENTS_KEPT);
}
