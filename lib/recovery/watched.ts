import type { LiveAnswer, LiveQuery } from "@/lib/github/model";
import type { Lane, SeatRecord } from "./evidence";
import { isPassing } from "./lane";
import { mentionsOf, refsOf, type Statement, sideStatementsOf } from "./statements";
import { distinct, numberOf, repoOf } from "./text/mentions";
import { isAfter } from "./text/time";

/** What one batched query holds with ease. */
export const MAX_REFS = 50;
const FROM_TURNS = 8;
const FROM_MAIL = 8;

/** The refs that the agent would act on. Each must be verified. */
export function essentialRefs(
  record: SeatRecord,
  statements: readonly Statement[],
  lane: Lane | null,
): string[] {
  return distinct([
    lane?.ref,
    ...refsOf(statements.filter(({ source }) => source !== "turn")),
    ...refsOf(sideStatementsOf(record)),
  ]);
}

/** Turns are full of numbered lists, so there a small number counts only where its wording makes it a ref. */
export function recentRefs(statements: readonly Statement[]): string[] {
  const turns = statements.filter(({ source }) => source === "turn");
  const isTelling = (ref: string): boolean =>
    numberOf(ref) >= 10 ||
    mentionsOf(turns, ref).some((each) => (each.before || each.after) && !isPassing([each]));
  return refsOf(turns).filter(isTelling).slice(0, FROM_TURNS);
}

/** The essential refs come first, so that a long list loses only those that are good to know. */
export function liveQueryOf(
  record: SeatRecord,
  statements: readonly Statement[],
  lane: Lane | null,
): LiveQuery {
  const refs = distinct([
    ...essentialRefs(record, statements, lane),
    ...recentRefs(statements),
    ...record.siblingLanes.map(({ ref }) => ref),
    ...record.siblingRefs,
    ...distinct(record.unread.filter(({ broadcast }) => !broadcast).flatMap((mail) => mail.refs)).slice(
      0,
      FROM_MAIL,
    ),
    ...distinct(record.readSince.filter(({ broadcast }) => !broadcast).flatMap((mail) => mail.refs)).slice(
      0,
      FROM_MAIL,
    ),
    ...record.commitments.map(({ endsWith }) => endsWith),
  ]);
  return {
    refs: refs.slice(0, MAX_REFS).map((ref) => ({ repo: repoOf(ref), number: numberOf(ref) })),
    branches: [lane, ...record.siblingLanes].flatMap((each) =>
      each?.repo && each.branch ? [{ repo: each.repo, branch: each.branch }] : [],
    ),
    repos: distinct([lane?.repo, record.repo]),
  };
}

/** Said in passing, and GitHub does not show it as work that was open at the time. */
export function isStray(ref: string, statements: readonly Statement[], live: LiveAnswer): boolean {
  if (!isPassing(mentionsOf(statements, ref))) return false;
  const facts = live.refs.get(ref)?.value;
  if (!facts) return true;
  const first = statements.findLast(({ mentions }) => mentions.some((mention) => mention.ref === ref));
  return facts.closedAt !== null && first !== undefined && !isAfter(facts.closedAt, first.at);
}
