import { clip } from "@/lib/core/text";
import { weighDecision } from "./excerpt";
import { Rarity } from "./rarity";
import { keywordsOf, LINE_BREAK, sentencesOf } from "./wording";

const HEADING = /^(?:#{1,6} |\*\*[^*]{1,80}\*\*:?$)/;
const MAX_SENTENCE = 400;
/** A section this short is a list of what its author wanted found. */
const SHORT_SECTION = 1500;

interface Passage {
  text: string;
  line: number;
  words: Set<string>;
  /** Its section's heading, and the section's length. */
  section: { heading: Passage | null; length: number };
}

function passagesOf(text: string): Passage[] {
  let section: Passage["section"] = { heading: null, length: 0 };
  return text.split(LINE_BREAK).flatMap((content, line) => {
    const passageOf = (words: string): Passage => ({
      text: clip(words, MAX_SENTENCE),
      line,
      words: keywordsOf(words.slice(0, MAX_SENTENCE)),
      section,
    });
    if (!HEADING.test(content.trim())) {
      section.length += content.length;
      return sentencesOf(content).map(passageOf);
    }
    section = { heading: null, length: 0 };
    section.heading = passageOf(content.trim());
    return [section.heading];
  });
}

/** The weightiest sentences within `maxBytes`, on their own lines under their headings. Weight 0 is left out. */
function select(passages: readonly Passage[], maxBytes: number, weigh: (passage: Passage) => number): string {
  const kept = new Set<Passage>();
  let room = maxBytes;
  const weighed = passages
    .map((passage) => ({ passage, weight: weigh(passage) }))
    .filter(({ weight }) => weight > 0);
  for (const { passage } of weighed.sort((a, b) => b.weight - a.weight)) {
    const added = [...new Set([passage.section.heading ?? passage, passage])].filter(
      (each) => !kept.has(each),
    );
    const size = added.reduce((sum, { text }) => sum + Buffer.byteLength(text) + 8, 0);
    if (size > room) continue;
    room -= size;
    for (const each of added) kept.add(each);
  }
  const parts = passages.flatMap((passage, at) => {
    const before = passages[at - 1];
    const follows = !before || kept.has(before);
    if (!kept.has(passage)) return [];
    return [
      `${follows && before?.line === passage.line ? " " : "\n"}${follows ? "" : "[…] "}${passage.text}`,
    ];
  });
  return parts.join("").trim();
}

/** Of a long document: what it settles, what it lists, and what it says only once. */
export function gistOf(text: string, maxBytes: number): string {
  const passages = passagesOf(text);
  const rarity = new Rarity(passages.map(({ words }) => words));
  return select(passages, maxBytes, (passage) => {
    if (passage.section.heading === passage) return 0;
    const listed = passage.section.length <= SHORT_SECTION || /#\d/.test(passage.text);
    return weighDecision(passage.text) + Number(listed) + 2 * rarity.novelty(passage.words);
  });
}

/** The sentences that share uncommon words with `topic`, or that `bonus` favours. Empty when there are none. */
export function linesOn(
  text: string,
  topic: ReadonlySet<string>,
  maxBytes: number,
  bonus: (sentence: string, novelty: number) => number,
): string {
  const passages = passagesOf(text);
  const rarity = new Rarity(passages.map(({ words }) => words));
  return select(passages, maxBytes, ({ text: sentence, words }) => {
    const shared = [...words].reduce((sum, word) => sum + (topic.has(word) ? rarity.of(word) : 0), 0);
    return (shared >= 1 / 3 ? shared : 0) + bonus(sentence, rarity.novelty(words));
  });
}
