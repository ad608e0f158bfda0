import { inline } from "./quote";
import { sentencesOf } from "./wording";

/** Enough to know a sentence by, where its end may have been clipped. */
const TELLING = 80;
const FRAGMENT = 3;
const LAST_QUOTATION = / It says: "([^"]*)"$/;

/** Only letters and digits, since quoting changes the rest. */
function bare(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, "");
}

function isIn(said: string, text: string): boolean {
  return said.includes(bare(text).slice(0, TELLING));
}

/** A list's "2." or a "No." is found in any text, and so stands or falls with the sentence after it. */
function statementsOf(text: string): string[] {
  const statements: string[] = [];
  let leads = false;
  for (const sentence of sentencesOf(text)) {
    const { length } = bare(sentence);
    if (length === 0) continue;
    statements.push(leads ? `${statements.pop()} ${sentence}` : sentence);
    leads = length <= FRAGMENT;
  }
  return statements;
}

/** A filter that leaves of a text the sentences which `elsewhere` does not hold. */
export function unsaidIn(elsewhere: readonly string[]): (text: string) => string {
  if (elsewhere.length === 0) return (text) => text;
  const said = elsewhere.map(bare).join("\n");
  return (text) =>
    statementsOf(text)
      .filter((sentence) => !isIn(said, sentence))
      .join("\n");
}

/** Ends a next step with the words that it rests on. */
export function saying(text: string): string {
  return `It says: ${inline(text, 240)}`;
}

/** Drops that ending where the brief has quoted the words already. */
export function withoutRepeatedEnding(brief: string): string {
  const last = LAST_QUOTATION.exec(brief);
  if (!last) return brief;
  const rest = brief.slice(0, last.index);
  return isIn(bare(rest), last[1] ?? "") ? rest : brief;
}
