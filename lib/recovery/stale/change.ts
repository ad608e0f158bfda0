import type { Statement } from "../statements";
import type { Mention } from "../text/mentions";
import { type Claims, claimsOf } from "./claims";

/** One way in which the present contradicts the agent's record. */
export interface Change {
  kind:
    | "ended"
    | "reopened"
    | "ci"
    | "review"
    | "conflict"
    | "reassigned"
    | "unblocked"
    | "blocked"
    | "redirect"
    | "correction"
    | "lane"
    | "place";
  /** The issue or pull request it is about. */
  ref: string | null;
  /** One sentence on one line. */
  text: string;
}

/** What one statement takes to be true of a ref. */
export interface Belief extends Claims {
  source: Statement["source"];
  at: Date;
  mentions: Mention[];
}

/**
 * Of the turns, only the newest that names the ref still counts. The handover and the like are repeated in the
 * brief, so they need correcting even when a later turn knows better.
 */
export function beliefsOf(statements: readonly Statement[], ref: string): Belief[] {
  const naming = statements
    .map(({ source, at, mentions }) => ({
      source,
      at,
      mentions: mentions.filter((each) => each.ref === ref),
    }))
    .filter(({ mentions }) => mentions.length > 0);
  return naming
    .filter(({ source }, index) => source !== "turn" || index === 0)
    .map((statement) => ({ ...statement, ...claimsOf(statement.mentions) }));
}

export function sourceName({ source }: Pick<Statement, "source">): string {
  if (source === "turn") return "your last turns";
  return source === "handover file" || source === "delegated checkpoint" ? `the ${source}` : `your ${source}`;
}
