import { toldItems } from "./checks/live-state";
import type { Situation } from "./situation";
import type { Change } from "./stale/change";
import { stateOf, withoutAge } from "./text/describe";

/** What a recovery says of GitHub, in a form that a later answer can be compared with. */
export interface Account {
  /** By ref or branch. `state` is null where nothing is known. */
  items: Record<string, { state: string | null; verified: boolean }>;
  changes: Change[];
}

/** Times in a state are written against this day, so that midnight changes none. */
const ANY_DAY = new Date(0);

export function accountOf(situation: Situation, changes: readonly Change[]): Account {
  const items = toldItems(situation).map(({ name, value, failure }) => {
    const state = value ? stateOf(value, ANY_DAY) : failure ? null : "has no pull request";
    return [name, { state, verified: !failure }];
  });
  return {
    items: Object.fromEntries(items),
    changes: changes
      .filter(({ kind }) => kind !== "redirect")
      .map((change) => ({ ...change, text: withoutAge(change.text) })),
  };
}

/** One sentence for each thing that the later account knows otherwise, or for the first time. */
export function differences(before: Account, after: Account): string[] {
  // Delivering a brief can end a commitment, and so reword a change that it has told.
  const isTold = ({ kind, ref, text }: Change): boolean =>
    before.changes.some((said) => (ref ? said.ref === ref && said.kind === kind : said.text === text));
  const changes = after.changes.filter((change) => !isTold(change));
  const states = Object.entries(after.items).flatMap(([name, { state, verified }]) => {
    const said = before.items[name]?.state;
    if (!verified || state === said || changes.some(({ ref, kind }) => ref === name && kind === "ended"))
      return [];
    return [`${name}: ${state}${said ? `. The brief had: ${said}` : ""}.`];
  });
  return [...changes.map(({ text }) => text), ...states];
}
