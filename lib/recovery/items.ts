import type { LiveAnswer, Reading, RefFacts } from "@/lib/github/model";
import { formatBranch } from "@/lib/github/refs";
import type { Evidence, Lane } from "./evidence";
import { type Statement, sideStatementsOf } from "./statements";
import { isOpen } from "./text/describe";
import { distinct, repoOf } from "./text/mentions";
import { word } from "./text/quote";
import { isAfter } from "./text/time";
import { essentialRefs, isStray, MAX_REFS, recentRefs } from "./watched";

/** An issue, pull request or branch that the record names, with what GitHub said of it. */
export interface Item extends Reading<RefFacts> {
  /** The ref as the record has it, or the branch while it has no known pull request. */
  name: string;
  role: "lane" | "essential" | "sibling" | "recent";
}

export type KnownItem = Item & { value: RefFacts };

const NOT_ASKED: Reading<RefFacts> = {
  value: null,
  readAt: null,
  failure: {
    cause: "not-connected",
    message: `One recovery checks at most ${MAX_REFS} refs.`,
    remedy: "Look at the rest on GitHub before acting on them.",
  },
};

export function isKnown(item: Item): item is KnownItem {
  return item.value !== null;
}

function branchItem({ repo, branch }: Lane, role: Item["role"], live: LiveAnswer): Item[] {
  const reading = repo && branch ? live.branches.get(formatBranch({ repo, branch })) : undefined;
  if (!reading || !branch) return [];
  return [{ ...reading, role, name: reading.value?.ref.toLowerCase() ?? `branch ${word(branch)}` }];
}

/** An issue and the pull request that closes it are one piece of work. */
function joined(a: Item, b: Item): boolean {
  const closes = (pull: Item, issue: Item): boolean =>
    pull.value?.closes.some(({ ref }) => ref.toLowerCase() === issue.name) === true;
  return closes(a, b) || closes(b, a);
}

/** Each once, the lane's first. */
export function itemsOf(evidence: Evidence, statements: readonly Statement[], lane: Lane | null): Item[] {
  const { live, siblingLanes } = evidence;
  const said = [...statements, ...sideStatementsOf(evidence)];
  const refItems = (refs: readonly (string | null)[], role: Item["role"]): Item[] =>
    distinct(refs)
      .filter((ref) => ref === evidence.claims?.claimed?.lane.ref || !isStray(ref, said, live))
      .map((name) => ({ ...(live.refs.get(name) ?? NOT_ASKED), name, role }));

  // A branch's name can be used again, and then its newest pull request is from other work.
  const since = statements.at(-1)?.at;
  const current = ({ value }: Item): boolean =>
    !value || isOpen(value) || !lane?.ref || !since || isAfter(value.closedAt, since);
  const ofLane = lane
    ? [...refItems([lane.ref], "lane"), ...branchItem(lane, "lane", live).filter(current)]
    : [];
  const recent = recentRefs(statements);
  const elsewhere = recent.filter((ref) => repoOf(ref) !== (lane?.repo ?? evidence.repo));
  const others = [
    ...refItems(essentialRefs(evidence, statements, lane), "essential"),
    ...refItems([...siblingLanes.map(({ ref }) => ref), ...elsewhere, ...evidence.siblingRefs], "sibling"),
    ...siblingLanes.flatMap((sibling) => branchItem(sibling, "sibling", live)),
    ...refItems(recent, "recent"),
  ];
  const all = [...ofLane, ...others.filter((item) => ofLane.some((own) => joined(own, item)))]
    .map((item): Item => ({ ...item, role: "lane" }))
    .concat(others);
  return all.filter((item, at) => all.findIndex(({ name }) => name === item.name) === at);
}
