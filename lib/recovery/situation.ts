import { fileNameOf } from "./anchors";
import { endingOf } from "./commitments";
import type { Evidence, Lane, Pledge } from "./evidence";
import { type Item, isKnown, itemsOf } from "./items";
import { findLane } from "./lane";
import { type Redirects, redirectsOf } from "./redirects";
import { type Relevance, relevanceOf } from "./relevance";
import { type Statement, statementsOf } from "./statements";
import { distinct } from "./text/mentions";
import { unsaidIn } from "./text/repeats";
import { keywordsOf } from "./text/wording";
import { type Sorted, triageAll, type Work } from "./triage/triage";
import { isStray } from "./watched";

/** The evidence, with what several checks need worked out once. */
export interface Situation extends Evidence, Redirects {
  now: Date;
  statements: Statement[];
  lane: Lane | null;
  items: Item[];
  work: Work;
  /** Unread mail, the most urgent first. */
  sorted: Sorted[];
  sortedRead: Sorted[];
  relevance: Relevance;
  /** Leaves of a text what the snapshot does not say. */
  unsaid(text: string): string;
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
    keywords: keywordsOf(
      `${titles} ${statements[0]?.text.slice(0, 600) ?? ""} ${evidence.firstTurn?.prompt.slice(0, 300) ?? ""}`,
    ),
  };
}

function bearingsOf(evidence: Evidence): Pick<Situation, "statements" | "lane" | "items" | "work"> {
  const statements = statementsOf(evidence);
  const lane = findLane(evidence, statements, (ref) => isStray(ref, statements, evidence.live));
  const items = itemsOf(evidence, statements, lane);
  return { statements, lane, items, work: workOf(evidence, statements, lane, items) };
}

export function workIn(evidence: Evidence): Work {
  return bearingsOf(evidence).work;
}

export function situationOf(evidence: Evidence, now: Date): Situation {
  const bearings = bearingsOf(evidence);
  const sorted = triageAll(evidence.unread, bearings.work);
  const sortedRead = triageAll(evidence.readSince, bearings.work);
  return {
    ...evidence,
    ...bearings,
    ...redirectsOf(sorted, sortedRead, evidence, bearings.statements[0]?.at),
    now,
    sorted,
    sortedRead,
    relevance: relevanceOf(bearings.statements, [...sorted, ...sortedRead], bearings.work),
    unsaid: unsaidIn(evidence.snapshot?.messages.map(({ text }) => text) ?? []),
    openCommitments: evidence.commitments.filter((pledge) => !endingOf(pledge, evidence)),
    endedCommitments: evidence.commitments.flatMap((pledge) => {
      const endsWith = endingOf(pledge, evidence);
      return endsWith ? [{ ...pledge, endsWith }] : [];
    }),
  };
}
