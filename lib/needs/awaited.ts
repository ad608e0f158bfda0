import type { Json } from "@/lib/core/json";
import type { ToolCallEvent } from "@/lib/transcripts/events";
import { type ItemEvent, inputText } from "@/lib/transcripts/items";

function field(value: Json | undefined, name: string): Json | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value[name] : undefined;
}

function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

function textsOf(values: readonly (Json | undefined)[]): string[] {
  return values.filter((value): value is string => typeof value === "string" && value.trim() !== "");
}

function describeQuestion(asked: Json): string[] {
  const options = textsOf(listOf(field(asked, "options")).map((option) => field(option, "label") ?? option));
  return textsOf([field(asked, "question")]).map((text) =>
    options.length > 0 ? `${text} (${options.join(" / ")})` : text,
  );
}

function describeCall({ name, subject, input }: ToolCallEvent): string {
  const questions = listOf(field(input, "questions")).flatMap(describeQuestion);
  if (questions.length > 0) return questions.join("\n");
  const [plan] = textsOf([field(input, "plan")]);
  return plan ? `Approval of its plan:\n${plan}` : `${name}: ${subject || inputText(input)}`;
}

/** The tool calls of the open turn that have no result yet, in words. Null if there are none. */
export function describeAwaited(items: readonly ItemEvent[]): string | null {
  const pending = new Map<string, ToolCallEvent>();
  for (const item of items) {
    if (item.kind === "prompt" && !item.sidechain) pending.clear();
    if (item.kind === "tool-call") pending.set(item.callId, item);
    if (item.kind === "tool-result") pending.delete(item.callId);
  }
  return [...pending.values()].map(describeCall).join("\n") || null;
}
