import { oneLine, plural } from "@/lib/core/text";
import type { Cut, LoadMap, MappedFile, Warning } from "./model";
import { placeOf } from "./warnings/cuts";

const LOST_LINES = 12;
const WHEN: Record<Cut["when"], string> = {
  start: "",
  listing: " in the skill listing",
  compaction: " after a compaction",
};
const HOW = { run: "by running it", docs: "in its docs", source: "in its source" };

export function fileRows({ files }: LoadMap): string[][] {
  const returns = (file: MappedFile): string =>
    file.afterCompaction ? "returns" : file.returnsIfInvoked ? "if invoked" : "no";
  const number = (tokens: number): string => tokens.toLocaleString("en-US");
  return [
    ["FILE", "LOADS", "AFTER COMPACTION", "TOKENS", "AT START", "RULE"],
    ...files.map((file) => [
      file.label,
      file.loads + (file.truncated ? ", cut" : ""),
      returns(file),
      number(file.tokens),
      number(file.startTokens),
      file.rule,
    ]),
  ];
}

function describeCut(file: MappedFile, cut: Cut): string {
  const lines = cut.lost.trimEnd().split("\n");
  const shown = lines.slice(0, LOST_LINES).map((line) => `  - ${oneLine(line).slice(0, 200)}`);
  const isPart = cut.clipped || lines.length > LOST_LINES || lines.some((line) => line.length > 200);
  const head = `Lost from ${oneLine(file.label)}${WHEN[cut.when]}, ${placeOf(cut)}, from byte ${cut.byte}:`;
  return [head, ...shown, ...(isPart ? ["  … `--json` has more of it."] : [])].join("\n");
}

function describeWarning({ message, line, quote, fix }: Warning): string {
  return [`! ${message}`, ...(quote ? [`  Line ${line}: ${quote}`] : []), `  Fix: ${fix}`].join("\n");
}

/** What follows the table of files. */
export function formatFindings({ files, warnings, rules, startTokens }: LoadMap, label: string): string {
  const used = new Set(files.flatMap(({ rule, cuts }) => [rule, ...cuts.map((cut) => cut.rule)]));
  const applied = rules.filter(({ id }) => used.has(id));
  return [
    `About ${plural(startTokens, "token")} in every context. ${warnings.length > 0 ? plural(warnings.length, "warning") : "No warnings"}.`,
    ...files.flatMap((file) => file.cuts.map((cut) => describeCut(file, cut))),
    ...warnings.map(describeWarning),
    applied
      .map(({ id, says, version, how }) => `${id}: ${says} (${label} ${version}, checked ${HOW[how]})`)
      .join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
