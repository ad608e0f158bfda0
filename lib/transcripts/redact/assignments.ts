import { isReference, REDACTED } from "./patterns";

/** How a name that holds a secret ends. `max_tokens` and `token_url` do not. */
const ENDING = "pass(?:word|wd|phrase)?|pwd|secret|token|key(?:_base)?|credentials?";
export const SECRET_NAME = new RegExp(`(?:${ENDING})$`, "i");

const SIGN = new RegExp(
  String.raw`(${ENDING})(\\?["']?\]?[ \t]{0,8}(?::=|=>|[:=])[ \t]{0,8}| )(?:\\?(["'\x60]))?`,
  "gi",
);

const QUOTED_VALUES: Record<string, RegExp> = {
  '"': /[^\n"\\]{1,4096}/y,
  "'": /[^\n'\\]{1,4096}/y,
  "`": /[^\n`\\]{1,4096}/y,
};
const BARE_VALUE = /[^\s"'`\\,;&)]{1,4096}/y;
const SHELL_VALUE = /(?:[^\s"'`\\,;&)]|[,&)](?=\w)){1,4096}/y;

const PASSWORD_NAME = /(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd))$/i;
const CREDENTIAL_NAME =
  /(?:secret|token|credentials?|(?:api|access|secret|private|signing|encryption|master|account|auth|license)[_-]?key(?:_base)?)$/i;
/** Cursors and keys that merely share a secret's name. */
const HARMLESS_NAME =
  /(?:page|next|continuation|public|idempotency|cache|primary|foreign)[_-]?(?:token|key)$/i;

const NO_SECRET =
  /^(?:true|false|null|none|nil|undefined|string|required|optional|password|secret|token)$|^https?:|(?:\.{3}|xxxx)$/i;
const CONSTANT = /^(?:[A-Z][A-Z\d]*_)+(?:SECRET|TOKEN|KEY|PASSWORD)$/;
const CALL_OR_PATH =
  /^(?:[\w$.:]+[([<]|(?:process|os|env|self|this|config|settings|secrets)\.|[=>([&*]|[.~]*\/[a-z.]+\/)/;
const MEMBER = /^[A-Za-z_$][\w$]*(?:(?:\??\.|::)[A-Za-z_]+)+!?$/;

/** `shell` is `NAME=value` or `--name=value`, `tight` is any other `name=value`, and `bare` has a colon or spaces. */
type Form = "quoted" | "shell" | "tight" | "bare";

function looksRandom(value: string, minLength: number): boolean {
  return value.length >= minLength && /\d/.test(value) && /[A-Za-z]/.test(value) && !value.includes(" ");
}

function isCode(value: string, form: Form): boolean {
  if (form === "quoted") return CONSTANT.test(value);
  return CONSTANT.test(value) || CALL_OR_PATH.test(value) || (form !== "shell" && MEMBER.test(value));
}

/** The surer the name, the less the value has to look like a secret. */
export function isSecretValue(name: string, value: string, form: Form): boolean {
  if (value.length < 4 || isReference(value) || NO_SECRET.test(value)) return false;
  if (HARMLESS_NAME.test(name) || isCode(value, form)) return false;
  const shouted = name === name.toUpperCase();
  if (PASSWORD_NAME.test(name)) {
    if (form === "quoted" || form === "shell") return !/^[A-Z][a-z]+ [a-z]+ /.test(value);
    return shouted || /\d|[!@#%^*]./.test(value) || (form === "tight" && !/pass|pwd/i.test(value));
  }
  if (CREDENTIAL_NAME.test(name)) {
    if (form === "shell") return !/^\d{1,7}$/.test(value);
    if (form === "quoted" && shouted && /^\S{12,}$/.test(value)) return true;
    return (
      looksRandom(value, form === "bare" ? 12 : 8) || (form !== "bare" && /^[A-Za-z+/=]{24,}$/.test(value))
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

function formOf(name: string, sign: string, quote: string | undefined): Form {
  if (sign === "=" && (name.startsWith("--") || name === name.toUpperCase())) return "shell";
  if (quote) return "quoted";
  return sign === "=" ? "tight" : "bare";
}

/** `NAME=value`, `name: value`, `"name": "value"` and `--name value`, where the name says it is a secret. */
export function redactAssignments(text: string): string {
  let result = "";
  let copied = 0;
  SIGN.lastIndex = 0;
  for (let match = SIGN.exec(text); match; match = SIGN.exec(text)) {
    const [, ending = "", sign = "", quote] = match;
    const name = nameEndingAt(text, match.index + ending.length);
    if (sign === " " && !name.startsWith("--")) continue;

    const start = SIGN.lastIndex;
    const form = formOf(name, sign, quote);
    const pattern = QUOTED_VALUES[quote ?? ""] ?? (form === "shell" ? SHELL_VALUE : BARE_VALUE);
    pattern.lastIndex = start;
    const value = pattern.exec(text)?.[0] ?? "";
    if (isSecretValue(name, value, form)) {
      result += text.slice(copied, start) + REDACTED;
      copied = start + value.length;
      SIGN.lastIndex = copied;
    } else if (value.length > 256) {
      // Looking for names inside a long harmless value would scan it again for each.
      SIGN.lastIndex = start + value.length - 64;
    }
  }
  return result + text.slice(copied);
}
