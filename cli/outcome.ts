import type { Change } from "@/lib/connect/edit/draft";
import type { Outcome } from "@/lib/connect/outcome";

const ACTIONS = { create: " (new)", change: "", delete: " (deleted)" };

const marked = (mark: string, text?: string): string[] =>
  text?.split("\n").map((line) => `${mark} ${line}`) ?? [];

function hunk({ line, at, removed, added }: Change, index: number, all: readonly Change[]): string[] {
  const heading = all[index - 1]?.at === at ? [] : [`@@ line ${line}: ${at}`];
  return [...heading, ...marked("-", removed), ...marked("+", added)];
}

export function printOutcome(outcome: Outcome, summary: string, json?: boolean): void {
  const { files, notes, steps, dryRun } = outcome;
  const paragraphs = [
    ...files.map(({ path, action, changes }) => [path + ACTIONS[action], ...changes.flatMap(hunk)]),
    [dryRun ? "This was a dry run: nothing was written." : summary, ...notes],
    ...steps.map(({ detail, fix }) => [detail, `Still to do: ${fix}`]),
  ];
  console.log(
    json ? JSON.stringify(outcome, null, 2) : paragraphs.map((lines) => lines.join("\n")).join("\n\n"),
  );
}
