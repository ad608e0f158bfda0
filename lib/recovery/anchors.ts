import type { Anchor, Lane, SeatRecord, Turn } from "./evidence";
import { isPassing } from "./lane";
import { shownTurns } from "./shown-turns";
import { mentionsOf, refsOf, type Statement, textOfTurn } from "./statements";
import { distinct, numberOf } from "./text/mentions";
import { keywordsOf, sharedKeywords } from "./text/wording";
import { recentRefs } from "./watched";

const OF_EACH_KIND = 3;
const NAMING = 8;
const TOPIC_WORDS = 6;
const SYMBOL = /^(?:[A-Za-z][a-z0-9]+(?:[A-Z][a-z0-9]+)+|[a-z]+(?:_[a-z0-9]+)+)$/;
const FILE =
  /^[\w-]{2,}(?:\.[\w-]+)*\.(?:[cm]?[jt]sx?|py|rs|go|rb|java|kt|swift|c|cc|cpp|h|cs|php|sql|css|sh|vue)$/;
/** Found in every repository or every conversation, so they lead nowhere. */
const EVERYWHERE =
  /^(?:(?:index|main|mod|lib|page|route|types|utils|__init__|readme|package|agents|claude|changelog|node|next)\.\w+|GitHub|TypeScript|JavaScript|node_modules|apply_patch|(?:old|new)_string)$/i;

export function fileNameOf(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

function mostFrequent(words: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
}

/** "feat/41-upload-retries" is about "upload retries", which is also how the index reads the branch's name. */
function subjectOf(branch: string): string {
  const words = (branch.split("/").at(-1) ?? "").split(/[-_]/).filter((word) => /^\D/.test(word));
  return words.length > 1 ? words.join(" ") : branch;
}

/** The refs, files and symbols of the latest work. Only where it names too few do its plain words serve. */
export function anchorsOf(record: SeatRecord, statements: readonly Statement[], lane: Lane | null): Anchor[] {
  const recent = statements.slice(0, 3);
  // A name that the work keeps coming back to is its subject, however often one long text repeats another.
  const words = statements
    .slice(0, NAMING)
    .flatMap(({ text }) => distinct(text.slice(0, 20_000).match(/\w(?:[\w.-]{0,78}\w)?/g) ?? []));
  const telling = (names: readonly string[]): string[] =>
    distinct(names.filter((name) => !EVERYWHERE.test(name))).slice(0, OF_EACH_KIND);
  const edited = shownTurns(record.turns).flatMap(({ files }) => files.map(fileNameOf));
  const refs = distinct([
    lane?.ref,
    ...recentRefs(recent),
    ...refsOf(recent.filter(({ source }) => source !== "turn")),
  ]).filter((ref) => !isPassing(mentionsOf(statements, ref)));
  const names = [
    ...telling([...edited, ...mostFrequent(words.filter((word) => FILE.test(word)))]),
    ...telling(mostFrequent(words.filter((word) => SYMBOL.test(word)))),
    ...(lane?.branch ? [subjectOf(lane.branch)] : []),
  ];
  const topics = names.length < 2 ? mostFrequent(recent.flatMap(({ text }) => [...keywordsOf(text)])) : [];
  return [
    ...refs.slice(0, OF_EACH_KIND).map((text) => ({ kind: "ref" as const, text })),
    ...names.map((text) => ({ kind: "name" as const, text })),
    ...topics.slice(0, TOPIC_WORDS).map((text) => ({ kind: "topic" as const, text })),
  ];
}

/** A ref is usually written by its number alone. */
export function termOf({ kind, text }: Anchor): string {
  return kind === "ref" ? `#${numberOf(text)}` : text;
}

/** The index also matches "12" in "12 tests", and one plain word in common says nothing. */
export function isAbout(memory: Turn, anchors: readonly Anchor[]): boolean {
  const text = [textOfTurn(memory), ...memory.files].join("\n");
  const spaced = (words: string): string => words.toLowerCase().replace(/[-_]/g, " ");
  const topics = new Set(anchors.filter(({ kind }) => kind === "topic").map((anchor) => anchor.text));
  const holds = ({ kind, text: anchor }: Anchor): boolean =>
    kind === "ref" ? memory.refs.includes(anchor) : kind === "name" && spaced(text).includes(spaced(anchor));
  return anchors.some(holds) || sharedKeywords(text, topics) > 1;
}
