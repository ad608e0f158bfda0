import { isKnown } from "../items";
import type { Relevance } from "../relevance";
import type { Situation } from "../situation";
import { inline, word } from "../text/quote";
import { clock } from "../text/time";
import { ownWords, sentencesOf } from "../text/wording";
import { CORRECTION, NAMES_A_CORRECTION } from "../triage/cues";
import { readableText } from "../triage/triage";
import { type Change, sourceName } from "./change";
import { isSelf } from "./refs";

const MAX_CORRECTIONS = 5;
const QUOTED = 320;
/** Below this, a remark shares with the agent's record only words that much of the mail has. */
const TELLING = 0.5;

/** Something another party wrote, in mail or on GitHub. */
interface Remark {
  author: string;
  where: string;
  at: Date;
  subject: string;
  body: string;
  /** All that may hold the cue. */
  text: string;
  /** It is addressed to this seat, or sits on its work. */
  direct: boolean;
}

interface Correction extends Change {
  score: number;
}

function passagesOf({ body, text }: Remark): string[] {
  const sentences = sentencesOf(text);
  const corrects = (sentence: string): boolean => CORRECTION.test(sentence) && !sentence.endsWith("?");
  // The cue and the corrected fact are often neighbours, as in "Correction. The limit is ten."
  const passages = sentences.flatMap((sentence, at) =>
    corrects(sentence) ? [sentences.slice(at, at + 2).join(" ")] : [],
  );
  return passages.length > 0 && body.length <= QUOTED ? [ownWords(body)] : passages.slice(0, 3);
}

function correctionIn(remark: Remark, relevance: Relevance, now: Date): Correction[] {
  const [best] = passagesOf(remark)
    .map((passage) => ({ passage, match: relevance.match(`${remark.subject} ${passage}`, remark.at) }))
    .sort((a, b) => (b.match?.score ?? 0) - (a.match?.score ?? 0));
  if (!best) return [];
  const { passage, match } = best;
  const fits = match !== null && match.shared >= (remark.direct ? 2 : 3) && match.score >= TELLING;
  if (!fits && !(remark.direct && NAMES_A_CORRECTION.test(remark.text))) return [];

  const said = `${remark.author} wrote at ${clock(remark.at, now)} (${remark.where}): ${inline(passage, QUOTED)}`;
  const against = fits
    ? ` Compare ${sourceName(match.premise.statement)}: ${inline(match.premise.sentence, 160)}`
    : "";
  return [{ kind: "correction", ref: null, text: said + against, score: match?.score ?? 0 }];
}

function remarksOf(situation: Situation): Remark[] {
  const { sorted, sortedRead, items, seat } = situation;
  const mailed = [...sorted, ...sortedRead]
    .filter((each) => each.class !== "redirect" && each.mail.from !== seat.name)
    .map(({ mail }) => ({
      ...{ author: word(`@${mail.from}`), where: mail.id, at: mail.sentAt, direct: !mail.broadcast },
      ...{ subject: mail.subject, body: mail.body, text: readableText(mail) },
    }));
  const commented = items
    .filter(isKnown)
    .filter(({ role }) => role === "lane")
    .flatMap(({ name, value }) =>
      value.comments
        .filter(({ author }) => !isSelf(author, situation))
        .map(({ author, at, body }) => ({
          ...{ author: word(author), where: `on ${name}`, at: new Date(at), direct: true },
          ...{ subject: "", body, text: body },
        })),
    );
  return [...mailed, ...commented];
}

/** Later mail, read or not, and comments on the lane, that contradict something the agent wrote. The surest first. */
export function corrections(situation: Situation): Change[] {
  const { statements, relevance, now } = situation;
  const first = statements.at(-1)?.at;
  return remarksOf(situation)
    .filter(({ at }) => first && first <= at)
    .sort((a, b) => b.at.getTime() - a.at.getTime())
    .flatMap((remark) => correctionIn(remark, relevance, now))
    .sort((a, b) => b.score - a.score)
    .filter(({ score }, place) => place < (score >= TELLING ? MAX_CORRECTIONS : 1))
    .map(({ kind, ref, text }) => ({ kind, ref, text }));
}
