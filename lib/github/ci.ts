import type { RefFacts } from "./model";

type Ci = NonNullable<RefFacts["ci"]>;

/** A check run or a commit status. */
export interface Check {
  name: string;
  /** What tells two checks of one name apart: the app, the workflow and its trigger. */
  origin: string;
  /** In lower case: the conclusion, or the status of a run that has none yet. */
  outcome: string;
  startedAt: string | null;
  endedAt: string | null;
}

export const UNKNOWN_CI: Ci = { state: "unknown", notPassing: [], total: 0 };

const PASSING = new Set(["success", "neutral", "skipped"]);
const FAILING = new Set(["failure", "error", "timed_out", "startup_failure", "cancelled", "stale"]);
const PENDING = new Set([
  "requested",
  "queued",
  "waiting",
  "pending",
  "in_progress",
  "expected",
  "action_required",
]);

export function statusCheck(name: string, outcome: string, at: string | null): Check {
  return { name, origin: "status", outcome, startedAt: at, endedAt: at };
}

/** A run that has not started is the newest, and within one second one that has not passed is. */
function supersedes(check: Check, other: Check): boolean {
  const timeOf = ({ startedAt, endedAt, outcome }: Check): number =>
    Date.parse(startedAt ?? endedAt ?? "") || (PENDING.has(outcome) ? Number.MAX_SAFE_INTEGER : 0);
  return timeOf(check) === timeOf(other) ? !PASSING.has(check.outcome) : timeOf(check) > timeOf(other);
}

/** GitHub's own summary counts superseded runs, so it can call a green pull request red. */
export function summariseChecks(checks: readonly Check[], complete: boolean): Ci {
  const current = new Map<string, Check>();
  for (const check of checks) {
    const key = `${check.origin}\n${check.name}`;
    const other = current.get(key);
    if (!other || supersedes(check, other)) current.set(key, check);
  }
  const notPassing = [...current.values()]
    .filter(({ outcome }) => !PASSING.has(outcome))
    .sort((a, b) => Number(FAILING.has(b.outcome)) - Number(FAILING.has(a.outcome)))
    .map(({ name, outcome, startedAt, endedAt }) => ({
      name,
      conclusion: outcome,
      at: endedAt ?? startedAt,
    }));
  const conclusions = notPassing.map(({ conclusion }) => conclusion);
  return { state: stateOf(conclusions, current.size, complete), notPassing, total: current.size };
}

function stateOf(notPassing: readonly string[], total: number, complete: boolean): Ci["state"] {
  if (notPassing.some((outcome) => FAILING.has(outcome))) return "failing";
  if (!complete || notPassing.some((outcome) => !PENDING.has(outcome))) return "unknown";
  if (notPassing.length > 0) return "pending";
  return total > 0 ? "passing" : "none";
}
