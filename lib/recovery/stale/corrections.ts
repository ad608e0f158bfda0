import type { Evidence } from "../evidence";
import type { KnownItem } from "../items";
import type { Statement } from "../statements";
import { inline, word } from "../text/quote";
import { clock } from "../text/time";
import { keywordsOf, sentencesOf, sharedKeywords } from "../text/wording";
import { CORRECTION, NAMES_A_CORRECTION } from "../triage/cues";
import { readableText, type Sorted } from "../triage/triage";
import { type Change, sourceName } from "./change";
import { isSelf } from "./refs";

const MAX_CORRECTIONS = 5;
const MAX_PREMISES = 300;

/** Something another party wrote, in mail or on GitHub. */
interface Remark {
  author: string;
  where: string;
  at: Date;
  text: string;
  /** It is addressed to this seat, or sits on its work. */
  direct: boolean;
}

interface Premise {
  statement: Statement;
  sentence: string;
  keywords: Set<string>;
}

function premisesOf(statements: readonly Statement[]): Premise[] {
  return statements
    .filter(({ source }, at) => source !== "turn" || at < 3)
    .flatMap((statement) =>
      sentencesOf(statement.text)
        .slice(0, MAX_PREMISES)
        .map((sentence) => ({ statement, sentence, keywords: keywordsOf(sentence.slice(0, 1000)) })),
    );
}

function correctionIn(remark: Remark, premises: readonly Premise[], now: Date): Change[] {
  const sentences = sentencesOf(remark.text);
  const corrects = (sentence: string): boolean => CORRECTION.test(sentence) && !sentence.endsWith("?");
  // The cue and the corrected fact are often neighbours, as in "Correction. The limit is ten."
  const passages = sentences
    .flatMap((sentence, at) => (corrects(sentence) ? [sentences.slice(at, at + 2).join(" ")] : []))
    .slice(0, 3);
  const [best] = passages
    .flatMap((passage) => {
      const keywords = keywordsOf(passage.slice(0, 1000));
      return premises
        .filter(({ statement }) => statement.at <= remark.at)
        .map((premise) => ({ passage, premise, shared: sharedKeywords(premise.keywords, keywords) }));
    })
    .sort((a, b) => b.shared - a.shared);
  const explicit = remark.direct && NAMES_A_CORRECTION.test(remark.text);
  if (!best || (!explicit && best.shared < (remark.direct ? 2 : 3))) return [];

  const said = `${remark.author} wrote at ${clock(remark.at, now)} (${remark.where}): ${inline(best.passage, 320)}`;
  const { statement, sentence } = best.premise;
  const against = best.shared > 0 ? `Compare ${sourceName(statement)}: ${inline(sentence, 160)}` : "";
  return [{ kind: "correction", ref: null, text: `${said} ${against}`.trim() }];
}

/** Later mail, read or not, and comments on the lane, that contradict something the agent wrote. */
export function corrections(
  evidence: Evidence,
  mail: readonly Sorted[],
  items: readonly KnownItem[],
  statements: readonly Statement[],
  now: Date,
): Change[] {
  const mailed = mail
    .filter((sorted) => sorted.class !== "redirect" && sorted.mail.from !== evidence.seat.name)
    .map(({ mail: each }) => ({
      author: word(`@${each.from}`),
      where: each.id,
      at: each.sentAt,
      text: readableText(each),
      direct: !each.broadcast,
    }));
  const commented = items
    .filter(({ role }) => role === "lane")
    .flatMap(({ name, value }) =>
      value.comments
        .filter(({ author }) => !isSelf(author, evidence))
        .map(({ author, at, body }) => ({
          author: word(author),
          where: `on ${name}`,
          at: new Date(at),
          text: body,
          direct: true,
        })),
    );
  const premises = premisesOf(statements);
  return [...mailed, ...commented]
    .sort((a, b) => b.at.getTime() - a.at.getTime())
    .flatMap((remark) => correctionIn(remark, premises, now))
    .slice(0, MAX_CORRECTIONS);
}
