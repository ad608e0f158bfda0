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

function weightOf(mention: Mention): number {
  const wording = `${mention.before} ${mention.after.split(",")[0]}`;
  if (mention.blocks !== null || NOT_IT.test(wording)) return 0;
  if (claimsOf([mention]).state === "done") return 0.5;
  return (affirms(wording, ON_IT) ? 3 : 1) * (mention.doubtful ? 0.8 : 1);
}

/** A bare "#1" of which nothing is said that fits an issue or a pull request. */
export function isPassing(mentions: readonly Mention[]): boolean {
  const bare = (mention: Mention): boolean =>
    mention.doubtful && mention.blocks === null && !affirms(mention.before, ON_IT);
  if (mentions.length === 0 || !mentions.every(bare)) return false;
  const { ci, review, ...others } = claimsOf(mentions);
  return !review && !others.authored && !others.reviewing && !others.assigned && !others.blocked && !ci;
}

function likeliestRef(statements: readonly Statement[], isStray: (ref: string) => boolean): string | null {
  const scores = new Map<string, number>();
  const naming = statements.filter(({ mentions }) => mentions.length > 0);
  for (const [age, { source, mentions }] of naming.entries()) {
    const best = new Map<string, number>();
    for (const mention of mentions)
      best.set(mention.ref, Math.max(best.get(mention.ref) ?? 0, weightOf(mention)));
    for (const [ref, weight] of best) {
      const score = weight * FADE ** age * (source === "turn" ? 1 : 1.5);
      // Repetition only breaks ties: ten turns on finished work must not outweigh the move to new work.
      scores.set(ref, Math.max(scores.get(ref) ?? 0, score) + score / 100);
    }
  }
  const ranked = [...scores].filter(([ref, score]) => score > 0 && !isStray(ref)).sort((a, b) => b[1] - a[1]);
  return ranked[0]?.[0] ?? null;
}

/** The transcript's lane, else the one that the agent's memories and handover point to. */
export function findLane(
  record: SeatRecord,
  statements: readonly Statement[],
  isStray: (ref: string) => boolean = () => false,
): Lane | null {
  const { sessionLane, checkout, turns } = record;
  const recorded = sessionLane?.ref ?? null;
  const onlyCounted = (ref: string): boolean =>
    numberOf(ref) < 10 &&
    turns.some(({ refs }) => refs.includes(ref)) &&
    mentionsOf(statements, ref).length === 0;
  const ref =
    recorded && !isStray(recorded) && !onlyCounted(recorded) ? recorded : likeliestRef(statements, isStray);

  const git = checkout?.report?.git;
  const checkedOut = git?.defaultBranch && git.branch !== git.defaultBranch ? git.branch : null;
  const named = statements.slice(0, 3).map(({ text }) => NAMED_BRANCH.exec(text)?.[1]);
  const branch = sessionLane?.branch ?? named.find(Boolean) ?? (sessionLane ? null : checkedOut);
  if (!ref && !branch) return null;
  return { repo: ref ? repoOf(ref) : (sessionLane?.repo ?? record.repo), ref, branch };
}
