import type { Json, JsonObject } from "@/lib/core/json";
import type { Picture } from "@/lib/transcripts/events";

// Another program's records may hold anything in any field, so each is read through one of these.

type Field = Json | undefined;

const NO_FIELDS: JsonObject = Object.freeze({});

export function isObject(value: Field): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function objectOf(value: Field): JsonObject {
  return isObject(value) ? value : NO_FIELDS;
}

export function objectsOf(value: Field): JsonObject[] {
  if (!Array.isArray(value)) return [];
  return value.every(isObject) ? value : value.filter(isObject);
}

export function textOf(value: Field): string {
  return typeof value === "string" ? value : "";
}

/** Zero unless it is a believable count, as a number or in digits. */
export function countOf(value: Field): number {
  const count = typeof value === "string" && /^\d{1,9}$/.test(value) ? Number(value) : value;
  return typeof count === "number" && count > 0 && count < 5e8 ? Math.round(count) : 0;
}

export function timeOf(value: Field): number | null {
  const time = typeof value === "string" ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? null : time;
}

/** The text of content that is either a string or a list of blocks. */
export function contentText(content: Field): string {
  if (typeof content === "string") return content;
  return objectsOf(content)
    .map((block) => textOf(block.text))
    .filter(Boolean)
    .join("\n");
}

export function countImages(content: Field): number {
  return objectsOf(content).filter((block) => /image$/i.test(textOf(block.type))).length;
}

/** The pictures among content blocks, in Anthropic's, OpenAI's or MCP's form. Undefined when there are none. */
export function picturesOf(content: Field): Picture[] | undefined {
  if (!Array.isArray(content)) return undefined;
  const pictures = objectsOf(content)
    .filter((block) => /image$/i.test(textOf(block.type)))
    .map((block) => textOf(objectOf(block.source).data ?? block.data ?? block.image_url));
  return pictures.length > 0 ? pictures : undefined;
}

/** What stands between `<tag>` and `</tag>`, or "". */
export function tagged(text: string, tag: string): string {
  const start = text.indexOf(`<${tag}>`);
  if (start === -1) return "";
  const end = text.indexOf(`</${tag}>`, start);
  return text.slice(start + tag.length + 2, end === -1 ? undefined : end).trim();
}
