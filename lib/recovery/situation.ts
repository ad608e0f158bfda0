import { fileNameOf } from "./anchors";
import { hasEnded } from "./commitments";
import type { Evidence, Lane, Pledge } from "./evidence";
import { type Item, isKnown, itemsOf } from "./items";
import { findLane } from "./lane";
import { type Statement, statementsOf } from "./statements";
import { distinct } from "./text/mentions";
import { keywordsOf } from "./text/wording";
import { type Sorted, triageAll, type Work } from "./triage/triage";
import { isStray } from "./watched";

/** The evidence, with what several checks need worked out once. */
export interface Situation extends Evidence {
  now: Date;
  statements: Statement[];
  lane: Lane | null;
  items: Item[];
  work: Work;
  /** Unread mail, the most urgent first. */
  sorted: Sorted[];
  sortedRead: Sorted[];
  /** Newest first. One that was read counts until the agent has worked since, or while it rules out the lane. */
  redirects: Sorted[];
  openCommitments: Pledge[];
  endedCommitments: Pledge[];
}

function workOf(
  evidence: Evidence,
  statements: readonly Statement[],
  lane: Lane | null,
  items: readonly Item[],
): Work {
  const ofLane = items.filter(({ role }) => role === "lane");
  const known = ofLane.filter(isKnown).map(({ value }) => value);
  const files = evidence.turns.slice(0, 5).flatMap((turn) => turn.files.slice(0, 20));
  const titles = known.map(({ title }) => title).join(" ");
  return {
    seat: evidence.seat.name,
    repo: evidence.repo,
    enterpriseHost: evidence.enterpriseHost,
    refs: distinct([
      lane?.ref,
      ...ofLane.map(({ name }) => name),
      ...known.flatMap(({ closes }) => closes.map(({ ref }) => ref)),
    ]),
    // A short name, such as "dev" or "a.ts", would be found inside other words.
    names: distinct([lane?.branch, ...known.map(({ branch }) => branch), ...files.map(fileNameOf)]).filter(
      (name) => name.length > 5,
    ),
    keywords: keywordsOf(`${titles} ${statements[0]?.text.slice(0, 600) ?? ""}`),
  };
}

export function situationOf(evidence: Evidence, now: Date): Situation {
  const statements = statementsOf(evidence);
  const lane = findLane(evidence, statements, (ref) => isStray(ref, statements, evidence.live));
  const items = itemsOf(evidence, statements, lane);
  const work = workOf(evidence, statements, lane, items);
  const sorted = triageAll(evidence.unread, work);
  const sortedRead = triageAll(evidence.readSince, work);

  const lastWorked = statements[0]?.at ?? new Date(0);
  const standing = sortedRead.filter(({ mail, endsLane }) => endsLane || mail.sentAt >= lastWorked);
  return {
    ...evidence,
    now,
    statements,
    lane,
    items,
    work,
    sorted,
    sortedRead,
    redirects: [...sorted, ...standing]
      .filter((each) => each.class === "redirect")
      .sort((a, b) => b.mail.seq - a.mail.seq),
    openCommitments: evidence.commitments.filter((pledge) => !hasEnded(pledge, evidence)),
    endedCommitments: evidence.commitments.filter((pledge) => hasEnded(pledge, evidence)),
  };
}
