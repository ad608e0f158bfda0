import { clip, oneLine } from "@/lib/core/text";
import { nextStepsIn } from "./next-steps";

export interface RecordedTurn {
  open: boolean;
  prompt: string;
  response: string;
  files: string[];
}

const TURNS_TOLD = 5;
const PROMPT_LENGTH = 200;
const OUTCOME_LENGTH = 900;
const QUESTION_LENGTH = 300;
/** A prompt as short as "yes" or "1" means nothing without what it answers. */
const ANSWER_LENGTH = 40;

/** A prompt that opens with a tag is the harness's own notification, which asks for nothing. */
function requestOf({ prompt }: RecordedTurn): string {
  return /^\s*<[a-z]+[-_][a-z_-]+>/.test(prompt) ? "" : oneLine(prompt);
}

function paragraphsOf(text: string): string[] {
  return text.trim().split(/\n\s*\n/);
}

/** A turn's replies are stored one after another, and its outcome is in the last of them. */
function outcomeOf(response: string): string {
  let kept = "";
  for (const paragraph of paragraphsOf(response).reverse()) {
    if (nextStepsIn(paragraph).length > 0) continue;
    if (kept && kept.length + paragraph.length >= OUTCOME_LENGTH) return `[…] ${kept}`;
    kept = kept ? `${paragraph}\n${kept}` : clip(paragraph, OUTCOME_LENGTH);
  }
  return kept;
}

/** The latest turn always. Of the others, those that edited files come first, then those that were asked for. */
function mostTelling(turns: RecordedTurn[]): RecordedTurn[] {
  const replied = turns.filter(({ response }) => response.trim()).reverse();
  const edited = replied.filter(({ files }) => files.length > 0);
  const ranked = new Set([...replied.slice(0, 1), ...edited, ...replied.filter(requestOf), ...replied]);
  const chosen = [...ranked].slice(0, TURNS_TOLD);
  return replied.filter((turn) => chosen.includes(turn));
}

/** What was asked and what came of it, newest first. `turns` are oldest first. */
export function accountOf(turns: RecordedTurn[]): string[] {
  return mostTelling(turns).map((turn) => {
    const request = clip(requestOf(turn), PROMPT_LENGTH);
    return `${request && `Asked: ${request}\n`}${turn.open ? "Under way" : "Reply"}: ${outcomeOf(turn.response)}`;
  });
}

function closingQuestion(turn: RecordedTurn | undefined): string | null {
  const ending = oneLine(paragraphsOf(turn?.response ?? "").at(-1) ?? "");
  return /[?？][*_]{0,2}$/.test(ending) ? ending : null;
}

/** The request that the agent is still working on, or the question that it stopped at. */
export function looseEnd(turns: RecordedTurn[]): string | null {
  const last = turns.at(-1);
  if (!last?.open) {
    const question = closingQuestion(last);
    return question && `Its last question has no answer yet: ${question}`;
  }
  const asked = turns.findLastIndex(requestOf);
  const request = turns[asked]?.prompt;
  if (!request) return null;
  const question = request.length <= ANSWER_LENGTH ? closingQuestion(turns[asked - 1]) : null;
  const answered = question ? ` (in answer to: ${clip(question, QUESTION_LENGTH)})` : "";
  return `Finish the request in progress: ${request}${answered}`;
}
