import { parseObject } from "../lines/salvage";
import { redactAssignments, SECRET_NAME } from "./assignments";
import { namesEnvFile, redactEnvLines } from "./env-lines";
import { ownRules } from "./own";
import {
  isEncodedLogin,
  REDACTED,
  redactPrivateKeys,
  redactRequestCredentials,
  redactTokens,
} from "./patterns";
import { isSecretValue } from "./secret-value";

const SHORTEST_SECRET_TEXT = 10;
const MAX_NESTING = 3;
/** Most of a record's strings: keys, kinds, ids and times. No token is so short, or so plain. */
const HARMLESS = /^(?:\w{0,19}|[\da-f-]{36}|[\d:.TZ-]{20,24})$/;
const HEADER = /^(?:authorization|(?:set-)?cookie)$/i;

/** An image or encrypted reasoning, in which any short pattern turns up by chance. */
export function isOpaque(text: string): boolean {
  return text.length > 2000 && !/[^\w+/=-]/.test(text.replace(/^data:[\w/+.-]{1,60};base64,/, ""));
}

/** The rules that need no setting, in time linear in the text's length. */
export function redactBuiltIn(text: string, inEnvFile: boolean = false): string {
  if (text.length < SHORTEST_SECRET_TEXT || (text.length <= 36 && HARMLESS.test(text)) || isOpaque(text))
    return text;
  const withoutTokens = redactTokens(redactPrivateKeys(text));
  // The remaining forms all need a sign or a space, which spares the many ids and paths.
  if (!/[:=> ]/.test(text)) return withoutTokens;
  return redactEnvLines(redactAssignments(redactRequestCredentials(withoutTokens)), inEnvFile);
}

/** Replaces each secret with `[REDACTED]`, by the built-in rules and the team's own. */
export function redactText(text: string): string {
  const own = ownRules();
  // The team's first, since a built-in rule may take part of a purged string and leave the rest unrecognisable.
  return redactBuiltIn(own ? own.text(text) : text);
}

function closingQuote(json: string, opening: number): number {
  for (let at = json.indexOf('"', opening + 1); at !== -1; at = json.indexOf('"', at + 1)) {
    let start = at;
    while (json[start - 1] === "\\") start--;
    if ((at - start) % 2 === 0) return at;
  }
  return -1;
}

function redactValue(value: string, key: string | null, depth: number, inEnvFile: boolean): string {
  if (key !== null && SECRET_NAME.test(key) && isSecretValue(key, value, "quoted")) return REDACTED;
  if (key === "auth" && isEncodedLogin(value)) return REDACTED;
  if (key !== null && HEADER.test(key)) return redactBuiltIn(`${key}: ${value}`).slice(key.length + 2);
  // Codex keeps a call's arguments and output as JSON inside a string, which has to stay JSON too.
  if (depth < MAX_NESTING && parseObject(value)) return redactJson(value, depth + 1, inEnvFile);
  return redactBuiltIn(value, inEnvFile);
}

/** What names a string, given the three before it: its key, an option, or the `name` beside its `value`. */
function nameOf(
  separator: string,
  [label, name, previous]: readonly [string, string, string],
): string | null {
  if (separator === ",") return previous.startsWith("--") ? previous : null;
  if (separator !== ":") return null;
  return previous === "value" && /^(?:name|key)$/.test(label) ? name : previous;
}

/** Only strings that hold a secret are rewritten, so all else stays byte for byte. */
function redactJson(json: string, depth: number, inEnvFile: boolean): string {
  let result = "";
  let copied = 0;
  let before: [string, string, string] = ["", "", ""];
  let previousEnd = 0;
  for (let start = json.indexOf('"'); start !== -1; start = json.indexOf('"', previousEnd)) {
    const end = closingQuote(json, start) + 1;
    if (end === 0) throw new SyntaxError("Unterminated string");
    const raw = json.slice(start + 1, end - 1);
    const value: string = raw.includes("\\") ? JSON.parse(json.slice(start, end)) : raw;
    const name = start - previousEnd <= 4 ? nameOf(json.slice(previousEnd, start).trim(), before) : null;
    const redacted = redactValue(value, name !== null && name.length <= 128 ? name : null, depth, inEnvFile);
    if (redacted !== value) {
      result += json.slice(copied, start) + JSON.stringify(redacted);
      copied = end;
    }
    before = [before[1], before[2], value];
    previousEnd = end;
  }
  return result + json.slice(copied);
}

/**
 * Redacts one record. Valid JSON stays valid, and its structure and numbers stay as they are. The team's own rules
 * are left to the store, which knows a record by how it was before them.
 */
export function redactRecordLine(line: string): string {
  if (!/^\s*[{["]/.test(line)) return redactBuiltIn(line);
  try {
    return redactJson(line, 0, namesEnvFile(line));
  } catch {
    return redactBuiltIn(line);
  }
}
