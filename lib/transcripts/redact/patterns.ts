export const REDACTED = "[REDACTED]";

/** None can fail after a long run, which keeps the scan linear. An unbounded run would overflow the stack. */
const TOKEN_SHAPES = [
  /wb_[\w-]{43}(?![\w-])/, // Watchbill
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,8192}/, // Anthropic, OpenAI, OpenRouter
  /sk-[A-Za-z0-9]{20,8192}/, // OpenAI's older keys, and the many providers that copy them
  /gh[pousr]_[A-Za-z0-9]{20,8192}/,
  /github_pat_\w{22,8192}/,
  /glpat-[\w-]{20,8192}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9+/])/, // AWS
  /AIza[\w-]{35}(?![A-Za-z0-9+/])/, // Google
  /ya29\.[\w-]{20,8192}/,
  /GOCSPX-[\w-]{20,8192}/,
  /(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{10,8192}/, // Slack
  /hooks\.slack\.com\/services\/[A-Za-z0-9/]{20,8192}/,
  /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,8192}/, // Stripe
  /(?:npm|hf|gsk|r8|sbp|dop_v1|shpat|lin_api)_[A-Za-z0-9]{30,8192}/,
  /(?:xai|pplx)-[A-Za-z0-9]{30,8192}/,
  /pypi-AgE[\w-]{30,8192}/,
  /SG\.[\w-]{22}\.[\w-]{43}/, // SendGrid
  /discord(?:app)?\.com\/api\/webhooks\/\d{1,24}\/[\w-]{20,8192}/,
  /LS0tLS1CRUdJTi(?:BQUklWQVRF|BSU0EgUFJJVkFURS|BFQyBQUklWQVRF|BPUEVOU1NI)[A-Za-z0-9+/=]{20,8192}/, // A private key in base64
  /AGE-SECRET-KEY-1[A-Z0-9]{50,8192}/,
];

const TOKEN = new RegExp(TOKEN_SHAPES.map((shape) => shape.source).join("|"), "g");

/** The second and third parts are optional, so that a long run that is no token is passed over once. */
const JWT = /eyJ[\w-]{8,8192}(\.[\w-]{8,8192}\.[\w-]{0,8192})?/g;

const URL_PASSWORD = /(:\/\/[^\s:/@"'\\]{0,128}:)(?!\d{1,5}[?#])([^\s/"'\\]{1,256})(?=@[\w[])/g;
/** Each command's own way of taking a password. */
const COMMAND_PASSWORD =
  /(\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[\w.@-]{1,64}:|\b(?:mysql(?:dump|admin)?|mariadb) (?:[^\n;|&]{0,200}? )?-p["']?|\bsshpass -p ?["']?|\bIDENTIFIED BY ')([^\s"'\\]{1,256})/g;
/** Places in an address that hold a credential if they hold anything long and random. */
const URL_CREDENTIAL =
  /(:\/\/(?=[\w-]{20,256}@)|[?&](?:key|sig|signature|X-Amz-Signature)=|api\.telegram\.org\/bot)([\w%:.~+-]{20,4096})/g;
/** As Docker's config.json and .npmrc keep a login. */
const ENCODED_LOGIN = /(auth\\?["']?[:=] ?\\?["']?)([A-Za-z0-9+/]{8,4096}={0,2})/g;
const COOKIES = /\bcookie["']?: ?["']?[^\n"']{1,8192}/gi;

const AUTHORIZATION =
  /(authorization\\?["']?\]?[ \t]{0,4}[:=,][ \t]{0,4}\\?["'`]?(?:(?:bearer|basic|token|bot|apikey) {1,4})?|\bbearer )([\w.~+/-]{6,8192}=*)/gi;

const KEY_START = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_END = /-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/;
const KEY_MATERIAL = /[A-Za-z0-9+/]{16}/;
const MAX_KEY_LENGTH = 16_384;

/** A variable or a placeholder where a secret would stand. */
export function isReference(value: string): boolean {
  return /^(?:\$[({]|\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|\$\d$|<|\{|%[s(v]|%\w+%$|\*{3}|\.{3}|…|\[REDACTED)/.test(
    value,
  );
}

/** Between the markers if the end is there. A key that was cut short loses each long base64 run after it. */
function redactKeyBody(text: string): string {
  const end = text.slice(0, MAX_KEY_LENGTH).search(KEY_END);
  const body = text.slice(0, end === -1 ? MAX_KEY_LENGTH : end);
  const rest = text.slice(body.length);
  if (end === -1) return body.replace(/[A-Za-z0-9+/]{40,8192}=*/g, REDACTED) + rest;
  return KEY_MATERIAL.test(body) ? REDACTED + rest : text;
}

export function redactPrivateKeys(text: string): string {
  if (!text.includes("PRIVATE KEY")) return text;
  const markers = text.match(KEY_START) ?? [];
  const [before = "", ...bodies] = text.split(KEY_START);
  return before + bodies.map((body, index) => markers[index] + redactKeyBody(body)).join("");
}

/** Also after a line break, a colour or a sign that is escaped as in source code or a URL. */
function startsWord(text: string, index: number): boolean {
  return /(?:^|[^A-Za-z0-9]|\\[nrt]|\[[\d;]*m|%[0-9A-F]{2})$/.test(text.slice(Math.max(0, index - 8), index));
}

export function redactTokens(text: string): string {
  return text
    .replace(TOKEN, (token, index) => (startsWord(text, index) ? REDACTED : token))
    .replace(JWT, (token, signed) => (signed ? REDACTED : token));
}

function isCredential(lead: string, value: string): boolean {
  const hasScheme = /^authorization.*[a-z] +$/i.test(lead);
  if (hasScheme) return !/^(?:[A-Z]?[a-z]{1,11}\.?|[A-Z_]+)$/.test(value);
  return value.length >= 16 && /\d/.test(value);
}

/** `user:password` in base64. */
export function isEncodedLogin(value: string): boolean {
  return (
    value.length % 4 === 0 &&
    /^[\w.@$+-]{1,128}:[ -~]{3,}$/.test(Buffer.from(value, "base64").toString("latin1"))
  );
}

export function redactRequestCredentials(text: string): string {
  const password = (whole: string, lead: string, value: string): string =>
    isReference(value) ? whole : lead + REDACTED;
  const ifRandom = (whole: string, lead: string, value: string): string =>
    /\d/.test(value) ? password(whole, lead, value) : whole;
  return text
    .replace(URL_PASSWORD, password)
    .replace(COMMAND_PASSWORD, password)
    .replace(URL_CREDENTIAL, ifRandom)
    .replace(ENCODED_LOGIN, (whole, lead, value) => (isEncodedLogin(value) ? lead + REDACTED : whole))
    .replace(COOKIES, (header) => header.replace(/(=)([^\s;\\]{16,})/g, ifRandom))
    .replace(AUTHORIZATION, (whole, lead, value) => (isCredential(lead, value) ? lead + REDACTED : whole));
}
