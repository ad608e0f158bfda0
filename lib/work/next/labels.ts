export type Priority = "critical" | "high" | "medium" | "low";

const PRIORITIES: [Priority, RegExp][] = [
  ["critical", /^(?:p?0|critical|urgent|blocker|highest)$/],
  ["high", /^(?:p?1|high|important(?: soon)?)$/],
  ["medium", /^(?:p?2|medium|normal|important longterm)$/],
  ["low", /^(?:p?[3-5]|low(?:est)?|minor|backlog|nice to have)$/],
];
/** Without the word "priority" beside them, "high" and "2" can as well be a size. */
const SAYS_PRIORITY = /^(?:p[0-5]|critical|urgent|blocker|nice to have)$/;
const PRIORITY_WORD = /\b(?:priority|prio|pri|severity)\b|^p /;

const HELD =
  /^(?:won ?t ?(?:fix|do)|duplicate|invalid|question|discussion|on hold|hold|icebox|needs (?:more )?(?:info|information|repro|reproduction|decision))$/;

/** "Priority: High", "priority/high" and "🔥 priority-high" all become "priority high". */
function wordsOf(label: string): string {
  return label
    .toLowerCase()
    .replace(/:\w+:/g, " ")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

export function priorityOf(label: string): Priority | null {
  const words = wordsOf(label);
  const level = words
    .replace(PRIORITY_WORD, "")
    .trim()
    .replace(/^(p[0-5]|critical) .*/, "$1");
  if (!PRIORITY_WORD.test(words) && !SAYS_PRIORITY.test(words.replace(/^(p[0-5]) .*/, "$1"))) return null;
  return PRIORITIES.find(([, pattern]) => pattern.test(level))?.[0] ?? null;
}

/** What a label says of an issue's standing, or of its kind. */
export function meaningOf(label: string): "blocked" | "claimed" | "held" | "bug" | null {
  const words = wordsOf(label).replace(/^(?:status|state|type|kind|triage|resolution|[stc]) /, "");
  if (words === "blocked") return "blocked";
  if (words === "in progress" || words === "wip") return "claimed";
  if (HELD.test(words)) return "held";
  return /^(?:bug|regression|security)$/.test(words) ? "bug" : null;
}
