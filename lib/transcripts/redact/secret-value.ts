import { isReference } from "./patterns";

const PASSWORD_NAME = /(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd))$/i;
const CREDENTIAL_NAME =
  /(?:secret|token|credentials?|(?:api|access|secret|private|signing|encryption|master|account|auth|license)[ _-]?key(?:_base)?)$/i;
/** Cursors and keys that merely share a secret's name. */
const HARMLESS_NAME =
  /(?:page|next|continuation|public|idempotency|cache|primary|foreign)[_-]?(?:token|key)$/i;

const NO_SECRET =
  /^(?:true|false|null|none|nil|undefined|string|required|optional|password|secret|token)$|^https?:|(?:\.{3}|xxxx)$/i;
/** What code puts after `password:`, as a type or a variable. */
const CODE_WORD =
  /pass|pwd|hash|secret|^(?:bool(?:ean)?|bytes|text|unknown|never|value|input|empty|unset|invalid|incorrect)$|str(?:ing)?$|[:{}[\]|]$/i;
const CONSTANT = /^(?:[A-Z][A-Z\d]*_)+(?:SECRET|TOKEN|KEY|PASSWORD)$/;
const CALL_OR_PATH =
  /^(?:[\w$.:]+[([<]|(?:process|os|env|self|this|config|settings|secrets)\.|[=>([&*]|[.~]*\/[a-z.]+\/)/;
const MEMBER = /^[A-Za-z_$][\w$]*(?:(?:\??\.|::)[A-Za-z_]+)+!?$/;
/** The quote before it closed a prompt, as in `input("Password: ")`. */
const AFTER_STRING = /^(?:\s|\)[\s;,.):]|,\s)/;

/**
 * `shell` is `NAME=value` or `--name=value`, and `tight` any other `name=value`. `bare` has a colon or spaces around
 * its sign, and is `last` when it ends its line or option. `beside` has no sign at all: `name value`, `name is value`.
 */
export type Form = "quoted" | "shell" | "tight" | "bare" | "last" | "beside";

function looksRandom(value: string, minLength: number): boolean {
  return value.length >= minLength && /\d/.test(value) && /[A-Za-z]/.test(value) && !value.includes(" ");
}

function isCode(value: string, form: Form): boolean {
  if (form === "quoted") return CONSTANT.test(value) || AFTER_STRING.test(value);
  return CONSTANT.test(value) || CALL_OR_PATH.test(value) || (form !== "shell" && MEMBER.test(value));
}

function isPassword(value: string, form: Form, shouted: boolean): boolean {
  if (form === "quoted" || form === "shell") return !/^[A-Z][a-z]+ [a-z]+ /.test(value);
  if (form === "beside") return looksRandom(value, 6);
  if (shouted || /\d|[!@#%^*]./.test(value)) return true;
  return form === "tight" ? !/pass|pwd/i.test(value) : form === "last" && !CODE_WORD.test(value);
}

function isCredential(value: string, form: Form, shouted: boolean): boolean {
  if (form === "shell") return !/^\d{1,7}$/.test(value);
  if (form === "beside") return looksRandom(value, 20) && /^[\w+/=-]+\.?$/.test(value);
  if (form === "quoted" && (shouted ? /^\S{12,}$/ : /^[A-Za-z-]{20,}$/).test(value)) return true;
  if (form === "bare") return looksRandom(value, 12);
  if (form === "last") return looksRandom(value, 12) || /^(?:[a-z]{24,}|[A-Z]{24,})$/.test(value);
  return looksRandom(value, 8) || /^[A-Za-z+/=]{24,}$/.test(value);
}

/** The surer the name, the less the value has to look like a secret. */
export function isSecretValue(name: string, value: string, form: Form): boolean {
  if (value.length < 4 || isReference(value) || NO_SECRET.test(value)) return false;
  if (HARMLESS_NAME.test(name) || isCode(value, form)) return false;
  const shouted = name === name.toUpperCase();
  if (PASSWORD_NAME.test(name)) return isPassword(value, form, shouted);
  if (CREDENTIAL_NAME.test(name)) return isCredential(value, form, shouted);
  return shouted && /(?:^|_)KEY$/.test(name) && looksRandom(value, 16);
}
