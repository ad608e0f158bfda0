import type { Ref } from "@/lib/github/model";
import { findRefs } from "@/lib/github/refs";

/** What a short ref such as `#12` is read against. */
export interface RefScope {
  repo: string | null;
  enterpriseHost: string | undefined;
}

/** Clues sit near the start of a prompt or command; the rest is pasted material. */
const SCANNED = 4000;

export function refsIn(text: string, scope: RefScope): Ref[] {
  return findRefs(text.slice(0, SCANNED), scope.repo, scope.enterpriseHost);
}

const LABELLED = /(?:^|[/_-])(?:issues?|gh|pr|pull)[/_-]?#?([1-9]\d{0,5})(?![^/_-])/i;
const LEADING =
  /(?:^|\/)(?:(?:fix|bug|bugfix|feat|feature)[_-])?#?([1-9]\d{0,5})(?:$|[_-](?!\d{1,2}(?:$|[_-])|x$))/i;
const NOT_ISSUE_WORK = /^(?:releases?|stable|versions?|backport|dependabot|renovate)[/_-]/i;

/** 42 for `issue-42`, `42-fix-login` and `agent/42-login`. Dates, versions and `ABC-42` give none. */
export function numberOfBranch(branch: string): number | null {
  if (NOT_ISSUE_WORK.test(branch)) return null;
  const digits = (LABELLED.exec(branch) ?? LEADING.exec(branch))?.[1];
  return digits ? Number(digits) : null;
}

const ASSIGNMENT =
  /(?<!(?:n't|not|never) )\b(?:work(?:ing)? on|fix|implement|resolve|address|finish|review|take|pick up|tackle|continue(?: with| on)?|start(?: with| on)?|move on to|switch to):? (?:(?:the|this|github|gh|bug|ticket):? ){0,2}((?:(?:issue|pr|pull request):? )?\S{1,200})/gi;
/** "#2" is mostly an item of the list that the agent has just offered. */
const LIST_ITEM = /(?<![\w/]|(?:issue|pr|request) )#\d(?!\d)/gi;

/** The ref that a prompt hands over as the work, else the only one it mentions. */
export function refOfPrompt(prompt: string, scope: RefScope): { ref: Ref; assigned: boolean } | null {
  const text = prompt.slice(0, SCANNED);
  const listed = (text.match(LIST_ITEM) ?? []).length > 1;
  const withoutItems = text.replace(LIST_ITEM, "");
  for (const [, object = ""] of (listed ? withoutItems : text).matchAll(ASSIGNMENT)) {
    const [ref] = refsIn(object, scope);
    if (ref) return { ref, assigned: true };
  }
  const [ref, another] = refsIn(withoutItems, scope);
  return ref && !another ? { ref, assigned: false } : null;
}

/** What a shell command means for the lane, if it succeeds. */
export type CommandClue =
  | { does: "create-pull-request" }
  | { does: "take" | "look-at"; ref: Ref }
  | { does: "switch"; branch: string };

const GH_CREATE = /(?:^|[\n;&|(] ?)gh pr create\b/;
const GH_ON_REF = /(?:^|[\n;&|(] ?)(gh (?:pr|issue) ([a-z-]{2,15}) [^\n;&|]{1,300})/;
// A plain `git checkout NAME` may name a file, so only the default branches are taken from it.
const GIT_SWITCH =
  /(?:^|[\n;&|(] ?)git (?:(?:checkout -[bB]|switch(?: -[cC])?) ["']?(\w[\w./#-]{0,200})|checkout (main|master) ?(?=$|[\n;&|]))/g;

export function cluesOfCommand(command: string, scope: RefScope): CommandClue[] {
  const text = command.slice(0, SCANNED);
  const clues: CommandClue[] = [];
  const switched = [...text.matchAll(GIT_SWITCH)].at(-1);
  const branch = switched?.[1] ?? switched?.[2];
  if (branch) clues.push({ does: "switch", branch });
  if (GH_CREATE.test(text)) return [...clues, { does: "create-pull-request" }];

  const [, call = "", verb = ""] = GH_ON_REF.exec(text) ?? [];
  const [ref] = refsIn(call, scope);
  if (ref) clues.push({ does: ["checkout", "co", "develop"].includes(verb) ? "take" : "look-at", ref });
  return clues;
}
