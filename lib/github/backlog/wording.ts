import { formatRef, parseRef } from "../refs";

const MAX_NAMED = 20;
const LOOK_AHEAD = 2000;

const BLOCKED = /\b(?:blocked[ -](?:by|on)|depends[ -](?:up)?on|dependent on)\b/gi;
const CLOSES = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)\b/gi;
const NEGATED =
  /(?:\b(?:not|no longer|never|nothing|previously|formerly|was|were)|n['’]t)(?: \w+ly| be| yet)? [*_]{0,2}$/i;

/** Code, a template's comments and what was struck out say nothing. One left open runs to the end. */
const SILENT = /```[\s\S]*?(?:```|$)|<!--[\s\S]*?(?:-->|$)|~~[^\n~]*~~|`[^\n`]*`/g;

const REF = String.raw`\[[^\]\n]{0,200}\]\((?<linked>https?://[^\s)]+)\)|<?(?<plain>https?://[^\s>),;]*[^\s>),;.]|(?:[\w.-]+/[\w.-]+)?#\d+\b)>?`;
const LEAD = String.raw`[*_: \t]{0,12}(?:(?:the )?(?:issues?|prs?|pull requests?) )?`;
const NEXT_ON_LINE = new RegExp(
  String.raw`(?: ?\([^)\n]{0,100}\))?[*_]{0,2},?(?: ?(?:and|&|\+))?${LEAD}(?:${REF})`,
  "iy",
);
const NEXT_IN_LIST = new RegExp(
  String.raw`(?:\r?\n){1,2}[ \t]{0,8}(?:[-*+]|\d{1,2}\.) (?:\[[ x]\] )?${LEAD}(?:${REF})[^\r\n]*`,
  "iy",
);
const LIST_FOLLOWS = /^[*_: \t]{0,12}(?=\r?\n)/;

/** The refs that directly follow a phrase: on its line, or as the list below it. */
function refsAtStart(text: string): string[] {
  const heading = LIST_FOLLOWS.exec(text);
  const next = heading ? NEXT_IN_LIST : NEXT_ON_LINE;
  const found: string[] = [];
  next.lastIndex = heading?.[0].length ?? 0;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    found.push(match.groups?.linked ?? match.groups?.plain ?? "");
  }
  return found;
}

function refsAfter(phrase: RegExp, body: string, repo: string, enterpriseHost?: string): string[] {
  const text = body.replace(SILENT, "\u2026");
  const refs = new Set<string>();
  for (const { 0: words, index } of text.matchAll(phrase)) {
    if (refs.size >= MAX_NAMED) break;
    if (NEGATED.test(text.slice(Math.max(0, index - 40), index))) continue;
    const end = index + words.length;
    for (const written of refsAtStart(text.slice(end, end + LOOK_AHEAD))) {
      const ref = parseRef(written, repo, enterpriseHost);
      if (ref) refs.add(formatRef(ref));
    }
  }
  return [...refs].slice(0, MAX_NAMED);
}

/** What a description says that it is blocked by, or depends on. */
export function namedBlockers(body: string, repo: string, enterpriseHost?: string): string[] {
  return refsAfter(BLOCKED, body, repo, enterpriseHost);
}

/** What a pull request's description says that it closes. */
export function namedClosings(body: string, repo: string, enterpriseHost?: string): string[] {
  return refsAfter(CLOSES, body, repo, enterpriseHost);
}
