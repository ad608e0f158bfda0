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

/** Gives out `budget` bytes by rank. Each try is measured as it would be sent, the list of omissions included. */
export function fitToBudget(frame: Frame, entries: readonly Entry[], budget: number): Brief {
  const sections = new Map(
    (Object.keys(SECTIONS) as Section[]).map((name) => [
      name,
      entries.filter(({ section }) => section === name),
    ]),
  );
  const offers = entries.flatMap((each) => each.forms.map((form) => ({ each, form })));
  const size = (shown: Shown): number => Buffer.byteLength(render(frame, sections, shown));

  const shown: Shown = new Map(offers.map(({ each, form }) => [each, form]));
  if (size(shown) > budget) {
    shown.clear();
    for (const { each, form } of offers.sort(
      (a, b) => RANKS.indexOf(a.form.rank) - RANKS.indexOf(b.form.rank),
    )) {
      const before = shown.get(each);
      if (form.rank !== "always" && form.text.length > budget) continue;
      shown.set(each, form);
      if (form.rank === "always" || size(shown) <= budget) continue;
      if (before) shown.set(each, before);
      else shown.delete(each);
    }
  }
  return {
    text: render(frame, sections, shown),
    delivered: [...shown.values()].flatMap(({ delivers }) => delivers ?? []),
    dropped: entries.filter((each) => !shown.has(each)),
  };
}
