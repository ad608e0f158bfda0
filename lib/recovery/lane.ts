import type { Lane, SeatRecord } from "./evidence";
import { claimsOf } from "./stale/claims";
import { mentionsOf, type Statement } from "./statements";
import { type Mention, numberOf, repoOf } from "./text/mentions";
import { affirms } from "./text/wording";

const ON_IT =
  /\b(?:work(?:ing|ed)? on|lane|my (?:pr|pull|ticket|issue|task)|opened|implement\w*|fix(?:ing)?|continu\w+|resum\w+|pick(?:ed|ing)? up|start(?:ed|ing)?|switch(?:ed|ing)? to|claim\w*|finish|reviewing|in progress)\b/i;
const NOT_IT =
  /\b(?:(?:do not|don't|not to) (?:pick|touch|take|work|start|resume)|unrelated|ignore|skip|dropp?(?:ed|ing)?|stopped|abandon\w*|see also|similar to|handed|belongs to)\b/i;
const NAMED_BRANCH = /\bbranch:? [`"']?([\w.]+[/-][\w./-]*\w)/i;
/** What a statement counts for, against the one after it. */
const FADE = 0.6;
/** The weight of a ref that is said to be the work, against 1 for one that is only named. */
const STATED = 3;

function weightOf(mention: Mention): number {
  const wording = `${mention.before} ${mention.after.split(",")[0]}`;
  if (mention.blocks !== null || NOT_IT.test(wording)) return 0;
  if (claimsOf([mention]).state === "done") return 0.5;
  return (affirms(wording, ON_IT) ? STATED : 1) * (mention.doubtful ? 0.8 : 1);
}

/** A bare "#1" of which nothing is said that fits an issue or a pull request. */
export function isPassing(mentions: readonly Mention[]): boolean {
  const bare = (mention: Mention): boolean =>
    mention.doubtful && mention.blocks === null && !affirms(mention.before, ON_IT);
  if (mentions.length === 0 || !mentions.every(bare)) return false;
  const { ci, review, ...others } = claimsOf(mentions);
  return !review && !others.authored && !others.reviewing && !others.assigned && !others.blocked && !ci;
}

function likeliestRef(
  statements: readonly Statement[],
  isStray: (ref: string) => boolean,
  least: (statement: Statement) => number,
): string | null {
  const scores = new Map<string, number>();
  const naming = statements.filter(({ mentions }) => mentions.length > 0);
  for (const [age, statement] of naming.entries()) {
    const best = new Map<string, number>();
    for (const mention of statement.mentions) {
      const weight = weightOf(mention);
      if (weight >= least(statement)) best.set(mention.ref, Math.max(best.get(mention.ref) ?? 0, weight));
    }
    for (const [ref, weight] of best) {
      const score = weight * FADE ** age * (statement.source === "turn" ? 1 : 1.5);
      // Repetition only breaks ties: ten turns on finished work must not outweigh the move to new work.
      scores.set(ref, Math.max(scores.get(ref) ?? 0, score) + score / 100);
    }
  }
  const ranked = [...scores].filter(([ref, score]) => score > 0 && !isStray(ref)).sort((a, b) => b[1] - a[1]);
  return ranked[0]?.[0] ?? null;
}

function branchOf({ sessionLane, checkout }: SeatRecord, statements: readonly Statement[]): string | null {
  const git = checkout?.report?.git;
  const checkedOut = git?.defaultBranch && git.branch !== git.defaultBranch ? git.branch : null;
  const named = statements
    .slice(0, 3)
    .map(({ text, transcribed }) => (transcribed ? undefined : NAMED_BRANCH.exec(text)?.[1]));
  return sessionLane?.branch ?? named.find(Boolean) ?? (sessionLane ? null : checkedOut);
}

/** An agent without a transcript may write down that it has moved on, and forget its claim. */
function claimedLane(
  { claims }: SeatRecord,
  statements: readonly Statement[],
  isStray: (ref: string) => boolean,
): Lane | null {
  if (!claims?.claimed) return null;
  const { lane, at } = claims.claimed;
  const noted = statements.filter((statement) => statement.at > at && !statement.transcribed);
  const latest = lane.ref && likeliestRef(noted, isStray, () => STATED);
  return latest && latest !== lane.ref ? null : lane;
}

/** The claimed lane; else the transcript's, unless the agent has since named other work; else the one that its own words point to. */
export function findLane(
  record: SeatRecord,
  statements: readonly Statement[],
  isStray: (ref: string) => boolean = () => false,
): Lane | null {
  const claimed = claimedLane(record, statements, isStray);
  if (claimed) return claimed;
  const { sessionLane, sessionAt, turns } = record;
  const recorded = sessionLane?.ref ?? null;
  const later = statements.filter(({ at }) => sessionAt && at > sessionAt);
  const movedTo =
    recorded && mentionsOf(later, recorded).length === 0 && likeliestRef(later, isStray, () => STATED);
  if (movedTo) return { repo: repoOf(movedTo), ref: movedTo, branch: null };

  const onlyCounted = (ref: string): boolean =>
    numberOf(ref) < 10 &&
    turns.some(({ refs }) => refs.includes(ref)) &&
    mentionsOf(statements, ref).length === 0;
  // In a transcript a ref has to be stated as the work, and even then does not displace the session's branch.
  const least = ({ transcribed }: Statement): number =>
    transcribed ? (sessionLane?.branch ? Infinity : STATED) : 0;
  const ref =
    recorded && !isStray(recorded) && !onlyCounted(recorded)
      ? recorded
      : likeliestRef(statements, isStray, least);
  const branch = branchOf(record, statements);
  if (!ref && !branch) return null;
  return { repo: ref ? repoOf(ref) : (sessionLane?.repo ?? record.repo), ref, branch };
}
