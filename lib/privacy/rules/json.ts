import { parseObject } from "@/lib/transcripts/lines/salvage";

type Rewrite = (text: string) => string;

export interface Rewriter {
  value: Rewrite;
  /** For keys that are data, such as a path or an argument's name. */
  key?: Rewrite;
}

/** The fields by which harnesses and Watchbill tell what a record is, and link it to others. */
const STRUCTURAL =
  /^(?:type|subtype|role|kind|name|toolName|model|version|cli_version|status|state|level|trigger|source|phase|stop_?[rR]eason|timestamp|startTime|lastUpdated|media_type|mimeType|id|uuid|\w*(?:Id|ID|Uuid|UUID|_id))$/;
/** Below these, every field is a tool's or a person's, whatever it is called. */
const PAYLOAD = /^(?:input|arguments|args)$/;
const PLAIN_KEY = /^[\w$]*$/;
const MAX_DEPTH = 200;

/** The same object if nothing in it has changed. */
function walk(value: unknown, rewriter: Rewriter, payload: boolean, depth: number): unknown {
  if (typeof value === "string") {
    // Codex keeps a call's arguments and output as JSON inside a string, which has to stay JSON too.
    const nested = depth < MAX_DEPTH && parseObject(value);
    if (!nested) return rewriter.value(value);
    const rewritten = walk(nested, rewriter, true, depth + 1);
    return rewritten === nested ? value : JSON.stringify(rewritten);
  }
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => walk(item, rewriter, payload, depth + 1));
    return items.some((item, index) => item !== value[index]) ? items : value;
  }
  let changed = false;
  const entries = Object.entries(value).map(([key, field]) => {
    if (!payload && typeof field === "string" && STRUCTURAL.test(key) && /^\S{0,200}$/.test(field))
      return [key, field];
    const name = rewriter.key && (payload || !PLAIN_KEY.test(key)) ? rewriter.key(key) : key;
    const rewritten = walk(field, rewriter, payload || PAYLOAD.test(key), depth + 1);
    changed ||= name !== key || rewritten !== field;
    return [name, rewritten];
  });
  return changed ? Object.fromEntries(entries) : value;
}

/** Rewrites the text in a JSON document, but not its ids, types and times. One that needs no change stays byte for byte. */
export function rewriteJson(json: string, rewriter: Rewriter): string {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    return rewriter.value(json);
  }
  const rewritten = walk(value, rewriter, false, 0);
  return rewritten === value ? json : JSON.stringify(rewritten);
}
