import { isReference, REDACTED } from "./patterns";

const LOOK_BACK = 160;
/** A line's start as `cat`, a numbered read, a diff, grep, a Dockerfile or `echo` shows it, and then the name. */
const LEAD =
  /(?:^|\n|\\n|[\d.a-z][:→|]|\becho ["']?|\s-e|--env)[ \t]*(?:\d+[ \t]+)?(?:[-+<>#][ \t]*)?(?:export |ENV |declare -x )?([A-Z][A-Z\d_]{1,63})$/;
const VALUE = /"((?:[^"\\\n]|\\.){1,4096})"|'([^'\n]{1,4096})'|((?:[^\s"'`\\]|\\(?![nr"])){1,4096})/y;

const TELLING =
  /SECRET|PASSW|CREDENTIAL|APIKEY|(?:^|_)(?:PASS|PW|PIN|PAT|KEYS?|TOKENS?|SALT|PEPPER|DSN|AUTH|PRIVATE|SIGNING|SIGNATURE|HMAC|MNEMONIC|CREDS?|LICENSE|WEBHOOK|COOKIE|SK|JWT)(?:_|$)/;
/** Says something about a secret, and is none. */
const ABOUT =
  /_(?:FILE|PATH|DIR|NAME|TYPE|HEADER|PREFIX|ALG(?:ORITHM)?|METHOD|MODE|PROVIDER|DOMAIN|HOST|ISSUER|AUDIENCE|TTL|IN|EXPIRY|LENGTH|SOCK|ENV|REGION|ID)$|PUBLIC/;
const NAMES_A_VERSION =
  /SHA|COMMIT|HASH|DIGEST|CHECKSUM|REV|REF|VERSION|TAG|IMAGE|MODEL|BRANCH|(?:^|_)(?:UU)?ID$/;

const TRIVIAL =
  /^(?:true|false|yes|no|on|off|none|null|[\d.]{1,7}[a-z]{0,2}|[.~]*\/[\w./:-]*)$|^[=([]|(?:\.{3}|xxxx)$/i;
const EVERYDAY =
  /^(?:dev(?:elopment)?|prod(?:uction)?|test|staging|local(?:host)?|debug|info|warn|error|[\d.]{7,15})$/i;
const COMMIT_OR_UUID = /^(?:[\da-f]{7,12}|[\da-f]{40}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
const ENV_FILE =
  /(?:_path":|Path":|"path":|File:) ?"?(?:[^"\n]{0,300}[\\/])?\.env(?!\.(?:example|sample|template|dist))(?:\.[\w.]{1,30})?["\\]/;

/** Letters and digits by turns, as in no word, version or host name. */
function looksGenerated(value: string): boolean {
  return value
    .split(/[.:,/_-]/)
    .some(
      (run) => run.length >= 12 && /\d/.test(run) && (run.match(/\d[A-Za-z]|[a-z][A-Z]/g)?.length ?? 0) >= 3,
    );
}

function isSecret(name: string, value: string, inEnvFile: boolean): boolean {
  if (value.length < 4 || isReference(value) || value.includes(REDACTED)) return false;
  if (/^\d{4,}$/.test(value) && /(?:^|_)PIN$/.test(name)) return true;
  if (TRIVIAL.test(value) || EVERYDAY.test(value) || /^[\w.]+[([]/.test(value)) return false;
  const telling = TELLING.test(name) && !ABOUT.test(name);
  if (value.includes("://")) return telling && looksGenerated(value);
  if (telling) return inEnvFile || value.length >= 8;
  if (COMMIT_OR_UUID.test(value) || NAMES_A_VERSION.test(name)) return false;
  return inEnvFile || looksGenerated(value);
}

/** Whether a record reads, writes or edits a `.env` file. */
export function namesEnvFile(line: string): boolean {
  return line.includes(".env") && ENV_FILE.test(line);
}

function nameBefore(text: string, sign: number): string | undefined {
  const last = text.charCodeAt(sign - 1);
  if (!((last >= 65 && last <= 90) || (last >= 48 && last <= 57))) return undefined;
  // The stand-in for what is cut off keeps the cut from passing for a line's start.
  return LEAD.exec(sign > LOOK_BACK ? `~${text.slice(sign - LOOK_BACK, sign)}` : text.slice(0, sign))?.[1];
}

/** `NAME=value` lines. A command's output does not say which file it shows, so there name and value have to tell. */
export function redactEnvLines(text: string, inEnvFile: boolean): string {
  let result = "";
  let copied = 0;
  for (let sign = text.indexOf("="); sign !== -1; sign = text.indexOf("=", sign + 1)) {
    const name = nameBefore(text, sign);
    if (!name) continue;
    VALUE.lastIndex = sign + 1;
    const [whole = "", double, single, bare] = VALUE.exec(text) ?? [];
    const value = double ?? single ?? bare ?? "";
    if (isSecret(name, value, inEnvFile)) {
      const start = sign + (bare ? 1 : 2);
      result += text.slice(copied, start) + REDACTED;
      copied = start + value.length;
    }
    if (copied > sign || whole.length > 256) sign += whole.length;
  }
  return result + text.slice(copied);
}
