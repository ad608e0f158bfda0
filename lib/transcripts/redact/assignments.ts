import { REDACTED } from "./patterns";
import { type Form, isSecretValue } from "./secret-value";

/** How a name that holds a secret ends. `max_tokens` and `token_url` do not. */
const ENDING = "pass(?:word|wd|phrase)?|pwd|secret|token|key(?:_base)?|credentials?";
export const SECRET_NAME = new RegExp(`(?:${ENDING})$`, "i");

/** Which of several it is, as in `API_KEY_PROD`. */
const VARIANT = String.raw`_(?:v?\d{1,2}|prod(?:uction)?|staging|dev|test|live|old|new)`;
/** With a type or Markdown's bold around the colon. */
const ASSIGNS = String.raw`\\?["']?\]?(?:\*\*)?[ \t]{0,8}(?:: ?&?str(?:ing)? ?=|:=|=>|[:=](?:\*\*(?= ))?)[ \t]{0,8}`;
/** The second half of `name: X, value: Y`. */
const PAIRS = String.raw`["']?,?\s{1,40}["']?value["']?: ?`;
const ADJOINS = `["'], ?(?=["'])|>| is | `;

const SIGN = new RegExp(
  String.raw`(${ENDING})(?:${VARIANT})?(?:(${ASSIGNS}|${PAIRS})|(${ADJOINS}))(\\?["'\x60])?`,
  "gi",
);

/** By opening quote. One that is itself escaped is closed by the next backslash. */
const QUOTED_VALUES: Record<string, RegExp> = Object.fromEntries(
  ['"', "'", "`"].flatMap((quote) => [
    [quote, new RegExp(String.raw`(?:[^\n${quote}\\]|\\[^\n]){1,4096}`, "y")],
    [`\\${quote}`, new RegExp(String.raw`[^\n${quote}\\]{1,4096}`, "y")],
  ]),
);
const BARE_VALUE = /[^\s"'`\\,;&)]{1,4096}/y;
const SHELL_VALUE = /(?:[^\s"'`\\,;&)]|[,&)](?=\w)){1,4096}/y;
const ELEMENT_VALUE = /[^\s<>]{1,256}(?=<\/)/y;
/** After `name: `, punctuation inside a word does not end it. */
const WHOLE_WORD = /(?:[^\s"'`\\,;&)]|[,;&)](?=\w)){1,4096}/y;
const LINE_END = /[ \t]{0,40}(?:[\r\n]|$|\\n|[ \t](?:#|--?\w))|["'`](?:\s|$)/y;

function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

function nameEndingAt(text: string, end: number): string {
  let start = end;
  while (start > 0 && end - start < 64 && /[\w-]/.test(text.charAt(start - 1))) start--;
  // The letter of an escaped line break is no part of the name.
  const name = text.slice(text[start - 1] === "\\" ? start + 1 : start, end);
  const isPhrase =
    name.length === 3 && /(?:api|access|secret) $/i.test(text.slice(Math.max(0, start - 7), start));
  return isPhrase ? `api ${name}` : name;
}

function formOf(name: string, sign: string | undefined, joint: string | undefined, quoted: boolean): Form {
  const shouted = name === name.toUpperCase();
  if (sign === "=" && (name.startsWith("--") || shouted)) return "shell";
  if (joint === ">") return "tight";
  // An option takes what follows it, and so does SQL's `PASSWORD '…'`.
  const takesNext = name.startsWith("--") || (shouted && quoted && joint === " ");
  if (joint && !takesNext) return "beside";
  if (quoted) return "quoted";
  return sign === "=" ? "tight" : "bare";
}

/** `NAME=value`, `name: value`, `--name value`, `<name>value` and the like, where the name says it is a secret. */
export function redactAssignments(text: string): string {
  let result = "";
  let copied = 0;
  SIGN.lastIndex = 0;
  for (let match = SIGN.exec(text); match; match = SIGN.exec(text)) {
    const [, ending = "", sign, joint, quote] = match;
    const name = nameEndingAt(text, match.index + ending.length);
    // Only a constant or an option names the item after it in a list.
    if (joint?.includes(",") && !/^--|^[A-Z\d_]+$/.test(name)) continue;

    const start = SIGN.lastIndex;
    const form = formOf(name, sign, joint, quote !== undefined);
    const unquoted = joint === ">" ? ELEMENT_VALUE : form === "shell" ? SHELL_VALUE : BARE_VALUE;
    const value = matchAt(QUOTED_VALUES[quote ?? ""] ?? unquoted, text, start) ?? "";
    const isLast = form === "bare" && matchAt(LINE_END, text, start + value.length) !== undefined;
    if (isSecretValue(name, value, isLast ? "last" : form)) {
      const secret = form === "bare" && sign?.endsWith(" ") ? matchAt(WHOLE_WORD, text, start) : value;
      result += text.slice(copied, start) + REDACTED;
      copied = start + (secret ?? value).length;
      SIGN.lastIndex = copied;
    } else if (value.length > 256) {
      // Looking for names inside a long harmless value would scan it again for each.
      SIGN.lastIndex = start + value.length - 64;
    }
  }
  return result + text.slice(copied);
}
