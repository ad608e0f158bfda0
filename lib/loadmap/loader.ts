import type { MappedFile, RuleView } from "./model";
import type { Survey } from "./survey";

/** One thing that a harness does with a file, and what follows for it. */
export interface Rule extends RuleView {
  loads: MappedFile["loads"];
  returns: boolean | "if-invoked";
}

type Statement = [loads: Rule["loads"], returns: Rule["returns"], how: Rule["how"], says: string];

export function defineRules<Id extends string>(
  version: string,
  statements: Record<Id, Statement>,
): Record<Id, Rule> {
  const rules = Object.entries<Statement>(statements).map(([id, [loads, returns, how, says]]) => [
    id,
    { id, loads, returns, how, says, version },
  ]);
  return Object.fromEntries(rules);
}

/** One harness's loading rules. */
export interface Loader {
  label: string;
  rules: Readonly<Record<string, Rule>>;
  /** The rule for a file that cannot be read. */
  unreadable: Rule;
  /** Where a rule is safe from a compaction. */
  rootFile: string;
  /** The harness's own folder, for a user whose settings are these. */
  home(survey: Survey): string;
  memoryDir(survey: Survey): string | null;
  /** Where a repository's own settings can move that folder. */
  projectChoseMemoryDir?(survey: Survey): boolean;
  map(survey: Survey): void;
  /** What it brings back of a session's own work after a compaction. */
  restores?: { recentFiles: Rule; skillTokens: { each: number; total: number } };
  /** Its transcript leaves out what a hook has injected. */
  hidesHookText?: true;
}
