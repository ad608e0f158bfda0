import { clipBytes } from "../text/bytes";
import { type Entry, type Form, RANKS, SECTIONS, type Section } from "./entry";

/** What is said whatever the budget. */
export interface Frame {
  opening: string;
  closing: string;
}

export interface Brief {
  text: string;
  /** The messages whose bodies it holds whole. */
  delivered: number[];
  /** The entries of which nothing is shown. */
  dropped: Entry[];
}

/** More than a form can save by taking its section off the list of omissions. */
const MOST_SAVED = 200;

type Shown = Map<Entry, Form>;

function leftOut(section: Section, entries: readonly Entry[], shown: Shown): string[] {
  const dropped = entries.filter((each) => !shown.has(each)).length;
  const shortened =
    entries.filter((each) => shown.get(each)?.text !== each.forms.at(-1)?.text).length - dropped;
  const counts = [dropped > 0 && `${dropped} not shown`, shortened > 0 && `${shortened} shortened`].filter(
    Boolean,
  );
  const { title, fetch } = SECTIONS[section];
  return counts.length > 0 ? [`- ${title}: ${counts.join(", ")}. See ${fetch}.`] : [];
}

function render(frame: Frame, sections: ReadonlyMap<Section, Entry[]>, shown: Shown): string {
  const under = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`## ${title}\n${lines.join("\n")}`] : [];
  return [
    frame.opening,
    ...[...sections].flatMap(([section, entries]) =>
      under(
        SECTIONS[section].title,
        entries.flatMap((each) => shown.get(each)?.text ?? []),
      ),
    ),
    ...under(
      "Left out for room",
      [...sections].flatMap(([section, entries]) => leftOut(section, entries, shown)),
    ),
    frame.closing,
  ].join("\n\n");
}

function byNeed(a: Form, b: Form): number {
  return RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank) || (a.place ?? 0) - (b.place ?? 0);
}

/** Gives out `budget` bytes by rank. Each try is measured as it would be sent, the list of omissions included. */
export function fitToBudget(frame: Frame, entries: readonly Entry[], budget: number): Brief {
  const sections = new Map(
    (Object.keys(SECTIONS) as Section[]).map((name) => [
      name,
      entries.filter(({ section }) => section === name).sort((a, b) => (a.position ?? 0) - (b.position ?? 0)),
    ]),
  );
  const offers = entries.flatMap((each) => each.forms.map((form) => ({ each, form })));
  const size = (shown: Shown): number => Buffer.byteLength(render(frame, sections, shown));

  const shown: Shown = new Map(offers.map(({ each, form }) => [each, form]));
  if (size(shown) > budget) {
    shown.clear();
    let used = 0;
    for (const { each, form } of offers.sort((a, b) => byNeed(a.form, b.form))) {
      const before = shown.get(each);
      const growth = Buffer.byteLength(form.text) - Buffer.byteLength(before?.text ?? "");
      if (form.rank !== "always" && used + growth > budget + MOST_SAVED) continue;
      const tried = size(shown.set(each, form));
      if (form.rank === "always" || tried <= budget) used = tried;
      else if (before) shown.set(each, before);
      else shown.delete(each);
    }
  }
  return {
    text: clipBytes(render(frame, sections, shown), budget),
    delivered: [...shown.values()].flatMap(({ delivers }) => delivers ?? []),
    dropped: entries.filter((each) => !shown.has(each)),
  };
}
