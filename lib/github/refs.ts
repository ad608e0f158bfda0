import { z } from "zod";
import type { Ref } from "./model";

const OWNER = String.raw`[a-z0-9][\w-]{0,38}`;
const NAME = String.raw`(?!\.\.?(?![\w.-]))[\w.-]{1,100}`;
const REPO = `${OWNER}/${NAME}`;
const WHOLE_REPO = new RegExp(`^${REPO}$`, "i");
const MAX_NUMBER = 2 ** 31 - 1;

/** `owner/name`. GitHub ignores case, so it comes out in lower case. */
export const repoSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(WHOLE_REPO, "Expected a repository as owner/name, such as octocat/hello-world.");

export function formatRef(ref: Ref): string {
  return `${ref.repo.toLowerCase()}#${ref.number}`;
}

/** The key of a branch in a `LiveAnswer`. Branch names, unlike repositories, keep their case. */
export function formatBranch({ repo, branch }: { repo: string; branch: string }): string {
  return `${repo.toLowerCase()}:${branch}`;
}

/** Reads a text that is one ref and nothing else: `12`, `#12`, `PR 12`, `owner/name#12` or a URL. */
export function parseRef(text: string, defaultRepo: string | null, enterpriseHost?: string): Ref | null {
  const whole = text.trim();
  const short = /^(?:(?:pr|pull request|issue) ?)?#?(\d+)$/i.exec(whole);
  if (short) return makeRef(defaultRepo, short[1]);
  const qualified = /^([^#:]+)#(\d+)$/.exec(whole);
  if (qualified && WHOLE_REPO.test(qualified[1] ?? "")) return makeRef(qualified[1], qualified[2]);
  return /\s/.test(whole) ? null : refOfUrl(whole, enterpriseHost);
}

const NUMBER = String.raw`\d{1,10}(?!\w|[.,]\d)`;
const GH_VERB =
  "view|checks|checkout|co|diff|merge|review|ready|comment|edit|close|reopen|develop|update-branch";
const GH_REPO_FLAG = `(?:--repo|-R)[ =]["']?`;

// Every alternative is bounded or consumes what it scans, which keeps the search linear.
const MENTION = new RegExp(
  [
    String.raw`(?<url>(?:https?://|(?<![\w./-])(?:www\.)?github\.com/)[^\s<>"'\x60()[\]|,\\]+)`,
    String.raw`(?<![\w./-])/?repos/(?<apiRepo>${REPO})/(?:issues|pulls)/(?<apiNumber>${NUMBER})`,
    String.raw`(?<![\w./-])(?<repo>${REPO})#(?<qualified>${NUMBER})`,
    String.raw`\bgh (?:pr|issue) (?:${GH_VERB}) (?:${GH_REPO_FLAG}(?<ghRepo>${REPO})["']? )?(?:--(?:comments|web|watch|squash|merge|rebase|auto|approve) ){0,3}["']?#?(?<gh>${NUMBER})`,
    String.raw`(?<![\w/-])(?:pr|pull request|issue)(?: {0,2}#| {1,2})(?<worded>${NUMBER})(?![%:-]\d|%)`,
    String.raw`(?<![\w&#$\\])(?<![^\d\s]/)#(?<bare>${NUMBER})(?!-[a-z])`,
  ].join("|"),
  "gi",
);
const LATER_REPO_FLAG = new RegExp(String.raw`^[^\n;|&]*? ${GH_REPO_FLAG}(\S+)`);
const DOCUMENT = /\.(?:mdx?|html?|pdf|txt|rst|tsx?|jsx|py|go|java|json|ya?ml|css|svg)$/i;
const LINK_TARGET = /(?:\]\(|href=["']?|url\(["']?)$/i;
const COLOUR_CONTEXT =
  /(?:(?:colou?r|background|bg|border|outline|shadow|fill|stroke|gradient|--)[\w-]*["']?\s?[:=(][^;\n]*|\b(?:solid|dashed|dotted|colou?rs?|hex) ["'`]?|-\[|[:=] ?["'])$/i;

/** Every ref that a text mentions, in order of appearance and without duplicates. */
export function findRefs(text: string, defaultRepo: string | null, enterpriseHost?: string): Ref[] {
  const found = new Map<string, Ref>();
  for (const match of text.matchAll(MENTION)) {
    const ref = refOfMention(match, defaultRepo, enterpriseHost);
    if (ref) found.set(formatRef(ref), ref);
  }
  return [...found.values()];
}

function refOfMention(match: RegExpExecArray, defaultRepo: string | null, host?: string): Ref | null {
  const { url, apiRepo, apiNumber, repo, qualified, ghRepo, gh, worded, bare } = match.groups ?? {};
  if (url) return refOfUrl(url, host);
  if (apiRepo) return makeRef(apiRepo, apiNumber);
  if (repo) return DOCUMENT.test(repo) ? null : makeRef(repo, qualified);

  const end = match.index + match[0].length;
  const after = match.input.slice(end, end + 240);
  if (gh) {
    const flagged = LATER_REPO_FLAG.exec(after)?.[1]?.replace(/["'`).,]+$/, "");
    return makeRef(ghRepo ?? flagged ?? defaultRepo, gh);
  }
  // "[#12](url)": the link knows the repository, the label does not.
  if (/^\]\(https?:/.test(after)) return null;
  if (bare) {
    const before = match.input.slice(Math.max(0, match.index - 60), match.index);
    if (LINK_TARGET.test(before)) return null;
    if ([3, 4, 6, 8].includes(bare.length) && COLOUR_CONTEXT.test(before)) return null;
  }
  return makeRef(defaultRepo, worded ?? bare);
}

function refOfUrl(url: string, enterpriseHost?: string): Ref | null {
  const parts =
    /^(?:https?:\/\/)?([^/]+)\/(?:(?:api\/v3\/)?repos\/)?([^/]+\/[^/]+)\/(?:issues|pulls?)\/(\d+)(?!\w)/i.exec(
      url,
    );
  return parts && isGithubHost(parts[1] ?? "", enterpriseHost) ? makeRef(parts[2], parts[3]) : null;
}

function makeRef(repo: string | null | undefined, digits: string | undefined): Ref | null {
  if (!repo || !digits || digits.startsWith("0") || !WHOLE_REPO.test(repo)) return null;
  const number = Number(digits);
  return number <= MAX_NUMBER ? { repo: repo.toLowerCase(), number } : null;
}

function isGithubHost(host: string, enterpriseHost?: string): boolean {
  const name = host.toLowerCase().replace(/:\d+$/, "");
  return /^(?:(?:www|api|ssh)\.)?github\.com$/.test(name) || name === enterpriseHost?.toLowerCase();
}

/** The repository of a git remote in https, ssh or scp form. Null when it is not on GitHub. */
export function repoOfRemote(url: string, enterpriseHost?: string): string | null {
  const remote = url.trim();
  const parts =
    /^(?:https?|git|(?:git\+)?ssh):\/\/(?:[^/@]*@)?([^/@]+)\/(.+)$/i.exec(remote) ??
    /^(?:[^/@:]*@)?([^/@:]+):\/?(.+)$/.exec(remote);
  if (!parts || !isGithubHost(parts[1] ?? "", enterpriseHost)) return null;
  return repoSchema.safeParse(parts[2]?.replace(/(?:\.git)?\/?$/i, "")).data ?? null;
}
