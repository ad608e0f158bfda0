import { isReference, REDACTED } from "./patterns";

/** How a name that holds a secret ends. `max_tokens` and `token_url` do not. */
const ENDING = "pass(?:word|wd|phrase)?|pwd|secret|token|key(?:_base)?|credentials?";
export const SECRET_NAME = new RegExp(`(?:${ENDING})$`, "i");

const SIGN = new RegExp(
  String.raw`(${ENDING})(\\?["']?\]?[ \t]{0,8}(?::=|=>|[:=])[ \t]{0,8}| )(\\?["'\x60])?`,
  "gi",
);
const BARE_VALUE = /[^\s"'`\\,;&)]{1,4096}/y;
const QUOTED_VALUE = /[^\n"'`\\]{1,4096}/y;

const PASSWORD_NAME = /(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd))$/i;
const CREDENTIAL_NAME =
  /(?:secret|token|credentials?|(?:api|access|secret|private|signing|encryption|master|account|auth|license)[_-]?key(?:_base)?)$/i;
/** Cursors and keys that merely share a secret's name. */
const HARMLESS_NAME =
  /(?:page|next|continuation|public|idempotency|cache|primary|foreign)[_-]?(?:token|key)$/i;

const NO_SECRET = /^(?:true|false|null|none|nil|undefined|string|required|optional|password|secret|token)$/i;
const CODE_OR_PATH =
  /^(?:[A-Za-z_$][\w$]*(?:(?:\??\.|::)[A-Za-z_]+)+!?$|[\w$.:]+[([<]|[=>([&*]|[.~]*\/[a-z]+\/|https?:)/;

export type Form = "quoted" | "bare" | "environment";

function looksRandom(value: string, minLength: number): boolean {
  return value.length >= minLength && /\d/.test(value) && /[A-Za-z]/.test(value) && !value.includes(" ");
}

/** The surer the name, the less the value has to look like a secret. */
export function isSecretValue(name: string, value: string, form: Form): boolean {
  if (value.length < 4 || isReference(value) || NO_SECRET.test(value) || HARMLESS_NAME.test(name))
    return false;
  if (form !== "quoted" && CODE_OR_PATH.test(value)) return false;
  const shouted = name === name.toUpperCase();
  if (PASSWORD_NAME.test(name)) {
    if (form === "bare") return shouted || /\d|[!@#%^*]./.test(value);
    return !/^[A-Z][a-z]+ [a-z]+ /.test(value);
  }
  if (CREDENTIAL_NAME.test(name)) {
    if (form === "environment") return !/^\d{1,7}$/.test(value);
    return (
      looksRandom(value, form === "quoted" ? 8 : 12) ||
      (form === "quoted" && /^[A-Za-z+/=]{24,}$/.test(value))
    );
  }
  return shouted && /(?:^|_)KEY$/.test(name) && looksRandom(value, 16);
}

function nameEndingAt(text: string, end: number): string {
  let start = end;
  while (start > 0 && end - start < 64 && /[\w-]/.test(text.charAt(start - 1))) start--;
  // The letter of an escaped line break is no part of the name.
  return text.slice(text[start - 1] === "\\" ? start + 1 : start, end);
}

function formOf(name: string, sign: string, quoted: boolean): Form {
  if (
    name.startsWith("--")
      ? PASSWORD_NAME.test(name) && sign === "="
      : sign === "=" && name === name.toUpperCase()
  ) {
    return "environment";
  }
  return quoted ? "quoted" : "bare";
}

/** `NAME=value`, `name: value`, `"name": "value"` and `--name value`, where the name says it is a secret. */
export function redactAssignments(text: string): string {
  let result = "";
  let copied = 0;
  let examined = 0;
  for (const match of text.matchAll(SIGN)) {
    const [whole, ending = "", sign = "", quote] = match;
    if (match.index < examined) continue;
    const name = nameEndingAt(text, match.index + ending.length);
    if (sign === " " && !name.startsWith("--")) continue;

    const start = match.index + whole.length;
    const pattern = quote ? QUOTED_VALUE : BARE_VALUE;
    pattern.lastIndex = start;
    const value = pattern.exec(text)?.[0] ?? "";
    if (isSecretValue(name, value, formOf(name, sign, quote !== undefined))) {
      result += text.slice(copied, start) + REDACTED;
      copied = start + value.length;
      examined = copied;
    } else if (value.length > 256) examined = start + value.length - 256;
  }
  return result + text.slice(copied);
}
