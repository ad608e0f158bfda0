import { redactText } from "@/lib/transcripts/redact";
import type { Indicator } from "./model";
import { TASK_LENGTH } from "./tracker";
import { isUsableTask, termsOf } from "./words";

export const MIN_WORK = 10;
const WORDS_SHOWN = 8;

/** The share of the task's words that the work uses. */
export function similarityByWords(
  task: string,
  work: readonly string[],
): { value: number; shared: string[]; missing: string[] } {
  const used = termsOf(work.join("\n"));
  const shared: string[] = [];
  const missing: string[] = [];
  for (const [term, word] of termsOf(task)) (used.has(term) ? shared : missing).push(word);
  return { value: shared.length / Math.max(1, shared.length + missing.length), shared, missing };
}

export function drift(
  issue: string | null,
  opening: string | null,
  work: readonly string[],
  threshold: number,
): Indicator {
  const issueText = issue?.slice(0, TASK_LENGTH) ?? "";
  const byIssue = isUsableTask(issueText);
  const task = byIssue ? issueText : opening !== null && isUsableTask(opening) ? opening : null;
  if (task === null || work.length < MIN_WORK) {
    const summary =
      task === null ? "No usable task to compare with" : "Too little work to compare with the task";
    return { state: "unknown", value: null, threshold, summary, evidence: [] };
  }
  const { value, shared, missing } = similarityByWords(redactText(task), work);
  const listed = (label: string, words: string[]): string[] =>
    words.length > 0 ? [`${label}: ${words.slice(0, WORDS_SHOWN).join(", ")}`] : [];
  return {
    state: value < threshold ? "triggered" : "ok",
    value,
    threshold,
    summary: `Similarity ${value.toFixed(2)} to the ${byIssue ? "lane's issue" : "opening prompt"}, by words`,
    evidence: [...listed("Task words in recent work", shared), ...listed("Task words not in it", missing)],
  };
}
