import { plural } from "@/lib/core/text";
import type { Survey } from "./survey";
import { type Document, lineAt } from "./text/document";

export interface Import {
  from: Document;
  /** As it stands after the `@`. */
  written: string;
  path: string;
}

/** `@alice`, `@types/node` and `@/lib/utils.ts` are tried as imports too, but nobody meant them as such. */
const MEANT_AS_FILE =
  /^(?:\.{1,2}|~)\/.|\.(?:mdx?|markdown|txt|rst)[.,:;!?)]*$|^[\w.-]+\.(?:json|ya?ml|toml)$/i;

/** Finding each one's line takes a pass over its file. */
const MAX_WARNINGS = 500;

/** Passes over a mention that opens a code span, or is part of a longer name. */
function offsetOfImport(text: string, written: string): number {
  const sought = `@${written}`;
  for (let at = text.indexOf(sought); at !== -1; at = text.indexOf(sought, at + 1))
    if (!/[`\w]/.test(text.charAt(at - 1) + text.charAt(at + sought.length))) return at;
  return text.indexOf(sought);
}

function warn(
  survey: Survey,
  { from, written, path }: Import,
  code: "missing-import" | "import-cycle" | "import-too-deep" | "outside-project",
  problem: string,
  fix: string,
): void {
  if (survey.warnings.size >= MAX_WARNINGS) return;
  const line = lineAt(from.text, offsetOfImport(from.text, written));
  const message = `${survey.label(from.path)} imports @${written}, ${problem}.`;
  survey.warn({ code, path: from.path, target: path, line, message, fix });
}

/** Null when there is no file to import. */
export function openImport(survey: Survey, wanted: Import): Document | null {
  const { kind } = survey.disk.stat(wanted.path);
  if (kind === "missing" && MEANT_AS_FILE.test(wanted.written)) {
    const fix = /[.,:;!?)]$/.test(wanted.written)
      ? "Put a space before the punctuation, which is read as part of the path."
      : "Correct the path, which starts from the importing file, or put it between backticks if it is no import.";
    warn(survey, wanted, "missing-import", "which does not exist", fix);
  }
  return kind === "folder" && !MEANT_AS_FILE.test(wanted.written) ? null : survey.open(wanted.path, "import");
}

export function warnOfCycle(survey: Survey, wanted: Import): void {
  warn(survey, wanted, "import-cycle", "which makes a cycle. Each file loads once", "Remove this import.");
}

export function warnOfDepth(survey: Survey, wanted: Import, hops: number): void {
  const problem = `which is past the limit of ${plural(hops, "hop")} and does not load`;
  warn(survey, wanted, "import-too-deep", problem, "Import it from a file nearer the top.");
}

export function warnOfOutside(survey: Survey, wanted: Import, problem: string, fix: string): void {
  warn(survey, wanted, "outside-project", problem, fix);
}
