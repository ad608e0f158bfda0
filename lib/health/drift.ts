import { hash } from "node:crypto";
import { redactText } from "@/lib/transcripts/redact";
import type { Indicator, Thresholds } from "./model";
import { TASK_LENGTH, type Tracker } from "./tracker";
import { isUsableTask, termsOf } from "./words";

export const MIN_WORK = 10;
const WORDS_SHOWN = 8;
/** Steps, after which none of the work that was measured is recent. */
const COSINE_LASTS = 40;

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

/** The cosine of a session's recent work to its task, as the background last measured it. */
export interface Cosine {
  value: number;
  /** The digest of the task, and how many steps the session had taken. */
  task: string;
  steps: number;
}

export function stepsOf({ turns, toolCalls }: Tracker): number {
  return turns + toolCalls;
}

export function digestOfTask(task: string): string {
  return hash("sha256", task).slice(0, 16);
}

export function taskOf(issue: string | null, opening: string | null): { text: string; name: string } | null {
  const text = issue?.slice(0, TASK_LENGTH) ?? "";
  if (isUsableTask(text)) return { text, name: "lane's issue" };
  return opening !== null && isUsableTask(opening) ? { text: opening, name: "opening prompt" } : null;
}

/** By embeddings if `cosine` is of this task and of much the same work, else by words. */
export function drift(
  issue: string | null,
  tracker: Tracker,
  { driftSimilarity, driftCosine }: Thresholds,
  cosine: Cosine | null,
): Indicator {
  const task = taskOf(issue, tracker.task);
  if (task === null || tracker.work.length < MIN_WORK) {
    const summary =
      task === null ? "No usable task to compare with" : "Too little work to compare with the task";
    return { state: "unknown", value: null, threshold: driftSimilarity, summary, evidence: [] };
  }
  const { shared, missing, ...byWords } = similarityByWords(redactText(task.text), tracker.work);
  const current =
    cosine !== null &&
    cosine.task === digestOfTask(task.text) &&
    stepsOf(tracker) - cosine.steps <= COSINE_LASTS;
  const [value, threshold, method] = current
    ? [cosine.value, driftCosine, "embeddings"]
    : [byWords.value, driftSimilarity, "words"];
  const listed = (label: string, words: string[]): string[] =>
    words.length > 0 ? [`${label}: ${words.slice(0, WORDS_SHOWN).join(", ")}`] : [];
  return {
    state: value < threshold ? "triggered" : "ok",
    value,
    threshold,
    summary: `Similarity ${value.toFixed(2)} to the ${task.name}, by ${method}`,
    evidence: [...listed("Task words in recent work", shared), ...listed("Task words not in it", missing)],
  };
}
