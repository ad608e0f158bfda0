import { messageOf } from "@/lib/core/errors";
import { isProvisional } from "@/lib/github/prompt-read";
import { type Account, accountOf } from "./account";
import { composeBrief } from "./brief/compose";
import type { Brief } from "./brief/fit";
import { BY_HAND, type Check, type Result } from "./check";
import { checkDirection } from "./checks/direction";
import { checkHandover, fileTooLong, handoverTooLong } from "./checks/handover";
import { checkLiveState } from "./checks/live-state";
import { checkMailbox } from "./checks/mailbox";
import { checkOutbox } from "./checks/outbox";
import { readingFindings } from "./checks/reading";
import { checkRecency } from "./checks/recency";
import { checkSemantic } from "./checks/semantic";
import { isDelegation } from "./delegation";
import type { Evidence } from "./evidence";
import { isKnown } from "./items";
import { confidenceOf, writeLedger } from "./ledger";
import { nextStep } from "./next/choose";
import { type Situation, situationOf } from "./situation";
import type { Change } from "./stale/change";
import { changesOf } from "./stale/changes";
import { isFileCurrent } from "./statements";
import { block, line } from "./text/quote";
import { CHECK_KEYS, type CheckKey, type Confidence } from "./views";

export interface Outcome {
  confidence: Confidence;
  checks: Check[];
  laneState: string;
  ledger: string;
  brief: string;
  /** The messages whose bodies the brief holds whole. */
  delivered: number[];
  awaitsMessageId: string | null;
  awaitsTaskId: string | null;
  account: Account;
  /** Asking GitHub again could say more. */
  provisional: boolean;
  endedCommitments: { id: string; endsWith: string | null }[];
  assignees: Record<string, string[]>;
}

type Results = Record<CheckKey, Result>;

const CHECKS: Record<CheckKey, (situation: Situation, changes: readonly Change[]) => Result> = {
  mailbox: checkMailbox,
  "sunset-body": checkHandover,
  outbox: checkOutbox,
  recency: checkRecency,
  semantic: checkSemantic,
  "live-state": checkLiveState,
  direction: checkDirection,
};

function run(key: CheckKey, situation: Situation, changes: readonly Change[]): Result {
  const failed = (cause: string): Result => ({
    status: "failed",
    summary: `could not be read (${line(cause, 160)})`,
    remedy: BY_HAND[key],
  });
  try {
    const result = CHECKS[key](situation, changes);
    const fault = situation.faults[key];
    // A check with several sources keeps what the others gave.
    return fault ? { ...result, ...failed(fault) } : result;
  } catch (error) {
    return failed(messageOf(error));
  }
}

function checksOf(results: Results, { notLoaded }: Evidence): Check[] {
  const checks = CHECK_KEYS.map((key) => {
    const { status, summary, findings = [], remedy = null } = results[key];
    return { key, status, summary, findings, remedy };
  });
  return [...checks, ...readingFindings(notLoaded)];
}

function handoverShortfall(situation: Situation, brief: Brief): Result | null {
  const { handover, handoverFile } = situation;
  if (handover) return brief.delivered.includes(handover.seq) ? null : handoverTooLong(situation, handover);
  const isCut = handoverFile && isFileCurrent(situation) && !brief.text.includes(block(handoverFile.text));
  return isCut ? fileTooLong(situation, handoverFile) : null;
}

function mailShortfall({ unread }: Situation, mailbox: Result, brief: Brief): Result | null {
  const failed = (cause: string, remedy: string): Result => ({
    ...mailbox,
    status: "failed",
    summary: `${cause}; ${mailbox.summary}`,
    remedy,
  });
  if (brief.dropped.some(({ forms }) => forms[0]?.rank === "redirect-named")) {
    return failed("more redirects than the brief can name", BY_HAND.mailbox);
  }
  const task = unread.find((mail) => isDelegation(mail) && !brief.delivered.includes(mail.seq));
  return task
    ? failed(`${task.id}, a delegated checkpoint, did not fit the brief`, `Open ${task.id} with get_message.`)
    : null;
}

/** A brief with no room for a handover, a delegated checkpoint or every redirect fails the check that found it. */
function shortfalls(situation: Situation, results: Results, brief: Brief): Partial<Results> {
  const handover = results["sunset-body"].status === "ok" && handoverShortfall(situation, brief);
  const mailbox = results.mailbox.status === "ok" && mailShortfall(situation, results.mailbox, brief);
  return { ...(handover && { "sunset-body": handover }), ...(mailbox && { mailbox }) };
}

/** The verdict, the ledger and the brief, from the evidence and the time alone. */
export function conclude(evidence: Evidence, now: Date, budget: number, id: string): Outcome {
  const situation = situationOf(evidence, now);
  const changes = changesOf(situation);
  const step = nextStep(situation, changes);
  const results = Object.fromEntries(CHECK_KEYS.map((key) => [key, run(key, situation, changes)])) as Results;

  // Admitting a shortfall takes room too, and can bring on the other.
  let brief: Brief;
  let missing: Partial<Results> = {};
  do {
    Object.assign(results, missing);
    const entries = CHECK_KEYS.flatMap((key) => results[key].entries ?? []);
    brief = composeBrief(
      { id, situation, checks: checksOf(results, evidence), entries, changes, step },
      budget,
    );
    missing = shortfalls(situation, results, brief);
  } while (Object.keys(missing).length > 0);

  const checks = checksOf(results, evidence);
  const { handover } = evidence;
  const task = evidence.unread.find(
    (mail) => isDelegation(mail) && results.mailbox.summary.startsWith(mail.id),
  );
  return {
    confidence: confidenceOf(checks),
    checks,
    laneState: step.lane,
    ledger: writeLedger(checks, step.lane),
    brief: brief.text,
    delivered: brief.delivered,
    awaitsMessageId: handover && !brief.delivered.includes(handover.seq) ? handover.id : null,
    awaitsTaskId: task?.id ?? null,
    account: accountOf(situation, changes),
    provisional: isProvisional(evidence.live),
    endedCommitments: situation.endedCommitments.map(({ id, endsWith }) => ({ id, endsWith })),
    assignees: Object.fromEntries(
      situation.items.filter(isKnown).map(({ name, value }) => [name, value.assignees]),
    ),
  };
}
