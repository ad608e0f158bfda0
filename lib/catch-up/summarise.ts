import { clip, plural } from "@/lib/core/text";
import type { CatchUp, Mark, SeatRow } from "./views";
import { TROUBLE, weightOf } from "./weight";

const NAMED = 3;
const NAME_LENGTH = 40;

type Rows = readonly Pick<SeatRow, "name" | "marks" | "spans">[];

function listed(names: readonly string[], noun: string): string {
  const shown = names.slice(0, NAMED).map((name) => clip(name, NAME_LENGTH));
  if (names.length > NAMED) shown.push(plural(names.length - NAMED, `other ${noun}`));
  return new Intl.ListFormat("en-GB").format(shown);
}

function find(rows: Rows, matches: (mark: Mark) => boolean): { ids: string[]; seats: string } {
  const holders = rows.filter(({ marks }) => marks.some(matches));
  const ids = new Set(holders.flatMap(({ marks }) => marks.filter(matches).map(({ id }) => id)));
  return {
    ids: [...ids],
    seats: listed(
      holders.map(({ name }) => name),
      "seat",
    ),
  };
}

function compactionSentence(
  rows: Rows,
  count: (ids: string[], kind: string, noun: string) => string,
): string {
  const { ids } = find(rows, ({ kind }) => kind === "compaction");
  if (ids.length === 0) return "";
  const outcomes = Object.entries({
    recovered: "recovered",
    degraded: "degraded",
    unbriefed: "without a brief",
  }).flatMap(([outcome, words]) => {
    const { length } = find(rows, (mark) => mark.kind === "compaction" && mark.outcome === outcome).ids;
    return length === 0
      ? []
      : length === ids.length
        ? `${length > 1 ? "all " : ""}${words}`
        : `${length} ${words}`;
  });
  return `${count(ids, "compaction", "compaction")}${outcomes.length > 1 ? ":" : ","} ${outcomes.join(", ")}.`;
}

/** What went wrong, then what got done. `truncated` kinds are counted as "at least". */
export function summarise(rows: Rows, truncated: readonly string[]): CatchUp["summary"] {
  const count = (ids: string[], kind: string, noun: string, many?: string): string =>
    `${truncated.includes(kind) ? "at least " : ""}${plural(ids.length, noun, many)}`;
  const were = (ids: string[]): string => (ids.length === 1 ? "was" : "were");
  const trouble = (kind: Mark["kind"]): ReturnType<typeof find> =>
    find(rows, (mark) => mark.kind === kind && weightOf(mark) >= TROUBLE);
  const [red, degraded, failed] = [trouble("level"), trouble("recovery"), trouble("action")];
  const orange = find(
    rows.filter(({ marks }) => !marks.some((mark) => mark.kind === "level" && mark.level === "red")),
    (mark) => mark.kind === "level" && mark.level === "orange",
  );
  const merged = find(rows, ({ kind }) => kind === "merge").ids;
  const mail = find(rows, ({ kind }) => kind === "mail").ids;
  const worked = rows.filter(({ spans }) => spans.length > 0).length;

  const pressing = [
    degraded.ids.length > 0 &&
      `${count(degraded.ids, "recovery", "recovery", "recoveries")} ${were(degraded.ids)} degraded, on ${degraded.seats}.`,
    failed.ids.length > 0 &&
      `${count(failed.ids, "action", "action")} failed or expired, on ${failed.seats}.`,
  ];
  const activity = [
    worked > 0 && `${plural(worked, "seat")} worked`,
    mail.length > 0 && `${count(mail, "mail", "message")} ${were(mail)} sent`,
  ].filter(Boolean);
  const calm = [
    rows.length > 0 &&
      red.ids.length === 0 &&
      !pressing.some(Boolean) &&
      truncated.length === 0 &&
      "No seat turned red, no recovery was degraded and no action failed.",
    orange.ids.length > 0 && `${orange.seats} turned orange.`,
    merged.length > 0 &&
      `${count(merged, "merge", "pull request")} ${were(merged)} merged: ${listed(merged, "pull request")}.`,
    compactionSentence(rows, count),
    activity.length > 0 && `${activity.join(", and ")}.`,
  ];
  const sentences = (texts: (string | false)[], isPressing: boolean): CatchUp["summary"] =>
    texts.flatMap((text) =>
      text ? { text: text.replace(/^at least/, "At least"), pressing: isPressing } : [],
    );
  return [
    ...(red.ids.length > 0 ? [{ text: `${red.seats} turned red.`, pressing: true }] : []),
    ...sentences(pressing, true),
    ...sentences(calm, false),
  ];
}
