import type { RefFacts } from "@/lib/github/model";
import type { KnownItem } from "../items";
import { mentionsOf, type Statement } from "../statements";
import { ageOf, closing, ending, isOpen } from "../text/describe";
import { inline } from "../text/quote";
import { isAfter } from "../text/time";
import { beliefsOf, type Change } from "./change";

type Blocker = NonNullable<RefFacts["blockers"]>[number];

/** GitHub records blockers on issues, so a pull request has those of the issues it closes. */
export function blockersOf({ name, value }: KnownItem): (Blocker & { blocks: string })[] {
  return [{ ref: name, blockers: value.blockers }, ...value.closes].flatMap(({ ref, blockers }) =>
    (blockers ?? []).map((blocker) => ({ ...blocker, ref: blocker.ref.toLowerCase(), blocks: ref })),
  );
}

function recordedOnGithub(item: KnownItem, statements: readonly Statement[], now: Date): Change[] {
  const beliefs = beliefsOf(statements, item.name);
  const since = (beliefs.at(-1) ?? statements.at(-1))?.at;
  const thoughtBlocked = beliefs.some(({ blocked }) => blocked);
  const failedAt = item.value.ci?.state === "failing" ? item.value.ci.notPassing[0]?.at : null;

  return blockersOf(item).flatMap((blocker): Change[] => {
    const { ref, blocks, closedAt } = blocker;
    const title = inline(blocker.title, 80);
    const ofBlocker = beliefsOf(statements, ref);
    if (blocker.open) {
      const unknown = item.role === "lane" && ofBlocker.length === 0 && !thoughtBlocked;
      const text = `${blocks} is blocked by ${ref} ${title}, which your record does not mention${ageOf(item, now)}.`;
      return unknown ? [{ kind: "blocked", ref, text }] : [];
    }
    const known = ofBlocker.length > 0 && ofBlocker.every(({ state }) => state === "done");
    const news = thoughtBlocked || [since, failedAt].some((time) => time && isAfter(closedAt, time));
    const text = `${ref} ${title} was closed${closing(blocker, now)}${ageOf(item, now)}; it was the blocker of ${blocks}.`;
    return news && !known ? [{ kind: "unblocked", ref, text }] : [];
  });
}

function namedByAgent(item: KnownItem, statements: readonly Statement[], now: Date): Change[] {
  const blocks = mentionsOf(statements, item.name).find((mention) => mention.blocks !== null)?.blocks;
  const unaware = beliefsOf(statements, item.name).some(
    ({ state, mentions }) => state !== "done" && mentions.some((mention) => mention.blocks !== null),
  );
  if (!unaware || isOpen(item.value)) return [];
  const role = blocks ? `the blocker of ${blocks}` : "your blocker";
  const text = `${item.name} ${inline(item.value.title, 80)} was ${ending(item.value, now)}${ageOf(item, now)}; it was ${role}.`;
  return [{ kind: "unblocked", ref: item.name, text }];
}

/** One for each blocker, however many pieces of work it held up. */
export function blockerChanges(
  items: readonly KnownItem[],
  statements: readonly Statement[],
  now: Date,
): Change[] {
  const own = items.filter(({ role, value }) => isOpen(value) && (role === "lane" || role === "essential"));
  const found = [
    ...items.flatMap((item) => namedByAgent(item, statements, now)),
    ...own.flatMap((item) => recordedOnGithub(item, statements, now)),
  ];
  return found.filter((change, at) => found.findIndex(({ ref }) => ref === change.ref) === at);
}
