import { groupBy } from "@/lib/core/group";
import type { Backlog, OpenIssue } from "@/lib/github/backlog/model";
import { UNKNOWN_CI } from "@/lib/github/ci";
import type { Glance } from "@/lib/github/glance";
import type { Reading } from "@/lib/github/model";
import { numberOfBranch } from "@/lib/ingest/fold/lane-clues";
import { isOver, repoOfRef } from "./refs";
import type { Item, Pull } from "./views";

/** What a third issue's reading said of one. */
export interface Hearsay {
  open: boolean;
  readAt: string | null;
}

/** All that the cache says of GitHub. Its parts were read at different times, and the newest decides. */
export interface Knowledge {
  backlogs: ReadonlyMap<string, Reading<Backlog>>;
  issues: ReadonlyMap<string, OpenIssue & { readAt: string | null }>;
  item(ref: string): Item;
  /** For a blocker, which is also taken as closed once a whole backlog lacks it. */
  blocker(ref: string, hearsay?: Hearsay): Item;
  pull(ref: string): Pull;
  /** The open pull requests that will close an issue, or whose branch is named after it. */
  pullsFor(issue: string): string[];
  pullsOn(repo: string, branch: string): string[];
  closedBy(pull: string): string[];
}

function isNewer(a: { readAt: string | null }, b: { readAt: string | null } | undefined): boolean {
  return (a.readAt ?? "") >= (b?.readAt ?? "");
}

function unknownItem(ref: string): Item {
  return { ref, type: null, title: null, url: null, state: "unknown", readAt: null, failure: null };
}

function corrected(item: Item, said: Hearsay | undefined): Item {
  if (!said || (item.state !== "unknown" && isNewer(item, said))) return item;
  return { ...item, state: said.open ? "open" : "closed", readAt: said.readAt };
}

function listedItems(backlogs: Iterable<Reading<Backlog>>): Map<string, Item> {
  const items = new Map<string, Item>();
  for (const { value, readAt, failure } of backlogs) {
    for (const { ref, title, url } of value?.issues ?? [])
      items.set(ref, { ref, type: "issue", title, url, state: "open", readAt, failure });
    for (const { ref, title, url, draft } of value?.pulls ?? []) {
      items.set(ref, {
        ref,
        type: "pull-request",
        title,
        url,
        state: draft ? "draft" : "open",
        readAt,
        failure,
      });
    }
  }
  return items;
}

export function isWhole({ issues, openIssues, pulls, openPulls }: Backlog): boolean {
  return issues.length >= openIssues && pulls.length >= openPulls;
}

/** `readings` are of single refs, each under the ref that it was asked for by. Of two that are equally old, the later counts. */
export function knowledgeOf(
  backlogs: ReadonlyMap<string, Reading<Backlog>>,
  readings: Iterable<readonly [string, Reading<Glance>]>,
): Knowledge {
  const details = new Map<string, Reading<Glance>>();
  for (const [asked, reading] of readings) {
    for (const ref of [asked, reading.value?.ref ?? asked])
      if (isNewer(reading, details.get(ref))) details.set(ref, reading);
  }
  const listed = listedItems(backlogs.values());
  const issues = new Map(
    [...backlogs.values()].flatMap(({ value, readAt }) =>
      (value?.issues ?? []).map((issue) => [issue.ref, { ...issue, readAt }] as const),
    ),
  );
  const pulls = [...backlogs.values()].flatMap(({ value }) => value?.pulls ?? []);
  const closes = new Map(
    pulls.map(({ ref, branch, closes }) => {
      const number = branch && closes.length === 0 && numberOfBranch(branch);
      return [ref, number ? [`${repoOfRef(ref)}#${number}`] : closes];
    }),
  );
  const closing = groupBy(
    [...closes].flatMap(([pull, refs]) => refs.map((issue) => ({ issue, pull }))),
    ({ issue }) => issue,
  );
  const onBranch = groupBy(pulls, ({ ref, branch }) => `${repoOfRef(ref)}:${branch ?? ""}`);

  function item(ref: string): Item {
    const detail = details.get(ref);
    const inList = listed.get(ref);
    if (!detail?.value || !isNewer(detail, inList))
      return inList ?? { ...unknownItem(ref), failure: detail?.failure ?? null };
    const { ref: current, type, title, url, state } = detail.value;
    return { ref: current, type, title, url, state, readAt: detail.readAt, failure: detail.failure };
  }

  return {
    backlogs,
    issues,
    item,
    blocker(ref, hearsay) {
      const backlog = backlogs.get(repoOfRef(ref));
      const gone = backlog?.value?.repo === repoOfRef(ref) && isWhole(backlog.value) && !listed.has(ref);
      const absence = gone ? { open: false, readAt: backlog.readAt } : undefined;
      return corrected(corrected(item(ref), hearsay), absence);
    },
    pull(ref) {
      const detail = details.get(ref);
      const { review, mergeable, ci } = detail?.value ?? {};
      // A backlog may confirm that it is open, but its review and CI are as old as their own reading.
      const age = detail?.value && { readAt: detail.readAt, failure: detail.failure };
      return {
        ...item(ref),
        ...age,
        type: "pull-request",
        review: review ?? "unknown",
        conflicting: mergeable === "conflicting",
        ci: ci ?? UNKNOWN_CI,
      };
    },
    pullsFor(issue) {
      const refs = [
        ...(issues.get(issue)?.pulls ?? []),
        ...(closing.get(issue) ?? []).map(({ pull }) => pull),
      ];
      return [...new Set(refs)].filter((ref) => !isOver(item(ref)));
    },
    pullsOn: (repo, branch) => (onBranch.get(`${repo}:${branch}`) ?? []).map(({ ref }) => ref),
    closedBy: (pull) => closes.get(pull) ?? [],
  };
}
