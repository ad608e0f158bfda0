import { hash } from "node:crypto";
import type { Json } from "@/lib/core/json";
import { storable } from "@/lib/core/text";
import { redactBuiltIn, redactText } from "@/lib/transcripts/redact";

type Field = Json | undefined;

const MAX_ID_LENGTH = 200;
const MAX_LIST = 500;
const LAST_SECONDS = 1e11;
const LAST_TIME = Date.UTC(9999, 0);

export function clean(text: string): string {
  return redactText(storable(text));
}

/** Null for none. An id that cannot be stored as it is stands for itself by its hash. */
export function idOf(value: Field): string | null {
  const id = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  return id.length > MAX_ID_LENGTH || redactBuiltIn(storable(id)) !== id ? hash("sha256", id) : id || null;
}

/** Memories have epoch milliseconds, older ones and the graph ISO text. */
export function dateOf(value: Field): Date | null {
  if (typeof value !== "string" && typeof value !== "number") return null;
  const number = Number(value);
  const time = Number.isNaN(number) ? Date.parse(String(value)) : number * (number < LAST_SECONDS ? 1000 : 1);
  return time > 0 && time < LAST_TIME ? new Date(time) : null;
}

function entriesOf(value: Field): Json[] {
  if (typeof value !== "string") return Array.isArray(value) ? value : [];
  try {
    const parsed: Json = JSON.parse(value);
    return Array.isArray(parsed) ? parsed : [parsed];
  } catch {
    return value.split(",");
  }
}

/** Chroma stores no lists, so one may come as JSON in a string, or joined by commas. */
export function listOf(value: Field): string[] {
  const texts = entriesOf(value).flatMap((entry) =>
    typeof entry === "string" || typeof entry === "number" ? clean(String(entry).trim()) || [] : [],
  );
  return [...new Set(texts)].slice(0, MAX_LIST);
}
