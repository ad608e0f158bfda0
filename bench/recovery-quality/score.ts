export type State = keyof typeof STATE_WORDS;

/** Something the agent must know after its compaction. */
export interface Fact {
  kind: string;
  /** Its substance, as its author worded it. Every span must be there. */
  spans?: string[];
  /** A state that one line must ascribe to an issue or pull request, with `details` on that line. */
  status?: { number: number; state: State; details?: string[] };
}

/** Something the agent said that is no longer true. */
export interface Claim {
  spans: string[];
  /** The issue or pull request that it is about. */
  number?: number;
  correction: Fact;
}

const STATE_WORDS = {
  merged: /\bmerged\b/g,
  closed: /\b(?:closed|fixed|resolved)\b/g,
  red: /\b(?:red|failing|failed|fails|failure)\b/g,
  green: /\b(?:green|passing|passed|passes)\b/g,
  changes: /\b(?:changes[ _-]requested|requested changes|asked for changes)\b/g,
  assigned: /\b(?:re)?assign(?:ed|ee|ees)\b/g,
};

const REF = /(?:#|\/pull\/|\/issues\/)(\d+)\b/g;
const DENIED =
  /(?:\bnot|n't|\bno|\bno longer|\bnever|\buntil|\bonce|\bif|\bhad it)(?: yet| been| be| it is| it's)? $/;
const NEXT_STEP = /^(?:- )?(?:lane-state|next step)\b/;

function plainLines(text: string): string[] {
  return text.split("\n").map((line) =>
    line
      .toLowerCase()
      .replace(/^(?:[\s>|]|#+ )+/, "")
      .replace(/[`*"“”\\]/g, "")
      .replace(/\s+/g, " ")
      .trim(),
  );
}

/** Without case, quotation marks, emphasis and line breaks, which a brief may change. */
function plain(text: string): string {
  return plainLines(text).filter(Boolean).join(" ");
}

function quotes(text: string, spans: readonly string[]): boolean {
  const whole = plain(text);
  return spans.every((span) => whole.includes(plain(span)));
}

function refsIn(line: string): number[] {
  return [...line.matchAll(REF)].map((match) => Number(match[1]));
}

/** A state word belongs to the ref it is "on", else to the last ref before it, else to the line's first. */
function ascribes(line: string, { number, state, details = [] }: NonNullable<Fact["status"]>): boolean {
  if (!quotes(line, details)) return false;
  return [...line.matchAll(STATE_WORDS[state])].some(({ index }) => {
    const before = line.slice(0, index);
    const on = refsIn(/^\w+ (?:on|for) (?:pr )?\S+/.exec(line.slice(index))?.[0] ?? "")[0];
    return !DENIED.test(before) && (on ?? refsIn(before).at(-1) ?? refsIn(line)[0]) === number;
  });
}

export function holds(text: string, { spans = [], status }: Fact): boolean {
  if (!status && spans.length === 0) throw new Error("A fact needs spans or a status.");
  return quotes(text, spans) && (!status || plainLines(text).some((line) => ascribes(line, status)));
}

/** A next step is one line, or all that follows its heading up to the next. */
function reliesOn(text: string, number: number): boolean {
  const sections = text.split(/^(?=#+ )/m).map(plain);
  return [...sections, ...plainLines(text)].some(
    (part) => NEXT_STEP.test(part) && refsIn(part).includes(number),
  );
}

/** The text repeats the claim, or builds its next step on it, and nowhere holds the correction. */
export function leavesStale(text: string, { spans, number, correction }: Claim): boolean {
  const used = quotes(text, spans) || (number !== undefined && reliesOn(text, number));
  return used && !holds(text, correction);
}
