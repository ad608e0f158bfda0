import type { Statement } from "./statements";
import { Rarity } from "./text/rarity";
import { keywordsOf, sentencesOf } from "./text/wording";
import { readableText, type Sorted, type Work } from "./triage/triage";

const MAX_PREMISES = 1000;
const MAX_TURNS = 10;
const READ = 2000;
/** About one word that the mail and the agent's record each have once, and nothing else has. */
const BEARS = 0.9;

/** A sentence that the agent wrote. */
export interface Premise {
  statement: Statement;
  sentence: string;
}

export interface Match {
  premise: Premise;
  /** How many words they share, and the same with common words counting for less. */
  shared: number;
  score: number;
}

/** How mail relates to the agent's own words. It needs no telling phrase, so it works in any wording. */
export interface Relevance {
  /** The earlier sentence of the agent's that a text has most in common with. */
  match(text: string, at: Date): Match | null;
  /** For ordering: higher for mail that is to the agent, on its work, and unlike the rest. */
  weightOf(sorted: Sorted): number;
  bearsOnWork(sorted: Sorted): boolean;
}

function premisesByWord(statements: readonly Statement[]): Map<string, Premise[]> {
  const index = new Map<string, Premise[]>();
  for (const statement of statements.filter(({ source }, at) => source !== "turn" || at < MAX_TURNS)) {
    for (const sentence of sentencesOf(statement.text).slice(0, MAX_PREMISES)) {
      const premise = { statement, sentence };
      for (const word of keywordsOf(sentence.slice(0, READ))) {
        const holders = index.get(word) ?? [];
        index.set(word, holders);
        holders.push(premise);
      }
    }
  }
  return index;
}

export function relevanceOf(
  statements: readonly Statement[],
  mail: readonly Sorted[],
  work: Work,
): Relevance {
  const index = premisesByWord(statements);
  const wordsOf = new Map(mail.map((each) => [each, keywordsOf(readableText(each.mail).slice(0, READ))]));
  const rarity = new Rarity(wordsOf.values());

  function best(words: ReadonlySet<string>, at: Date): Match | null {
    const matches = new Map<Premise, Match>();
    for (const word of words) {
      const holders = index.get(word) ?? [];
      const weight = rarity.of(word) * (0.5 + 0.5 / holders.length);
      for (const premise of holders.filter(({ statement }) => statement.at <= at).slice(0, MAX_TURNS)) {
        const { shared = 0, score = 0 } = matches.get(premise) ?? {};
        matches.set(premise, { premise, shared: shared + 1, score: score + weight });
      }
    }
    return [...matches.values()].sort((a, b) => b.score - a.score)[0] ?? null;
  }

  const bearings = new Map(
    [...wordsOf].map(([{ mail: each, personal, namesWork }, words]) => {
      const onTopic = [...words].reduce(
        (sum, word) => sum + (work.keywords.has(word) ? rarity.of(word) : 0),
        0,
      );
      const said = personal || namesWork ? Math.max(onTopic, best(words, each.sentAt)?.score ?? 0) : 0;
      const bearing = said + (namesWork ? Number(personal) + 0.5 : 0);
      const regard =
        bearing + Number(personal) / 2 + Number(each.fromPerson) + Number(each.priority === "high") / 2;
      return [each.seq, { bearing, weight: regard * rarity.novelty(words) }];
    }),
  );
  return {
    match: (text, at) => best(keywordsOf(text.slice(0, READ)), at),
    weightOf: ({ mail: { seq } }) => bearings.get(seq)?.weight ?? 0,
    bearsOnWork: ({ mail: { seq } }) => (bearings.get(seq)?.bearing ?? 0) >= BEARS,
  };
}
