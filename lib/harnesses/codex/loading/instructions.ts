import { dirname, join } from "node:path";
import { plural } from "@/lib/core/text";
import { foldersDownTo } from "@/lib/loadmap/paths";
import type { Survey } from "@/lib/loadmap/survey";
import { cutOf } from "@/lib/loadmap/text/cut";
import { type Document, isBlank, offsetOfByte } from "@/lib/loadmap/text/document";
import { marksOf } from "@/lib/loadmap/text/marks";
import { findNested } from "@/lib/loadmap/walk";
import { warnOfCut } from "@/lib/loadmap/warnings/cuts";
import { redactText } from "@/lib/transcripts/redact";
import { type Config, OWN_NAMES } from "./config";
import { RULES } from "./rules";

const FIX = "Shorten the files nearer the root, or raise `project_doc_max_bytes` in config.toml.";

/** Of the text as a transcript would hold it. */
export function marksOfKept({ text }: Document, end: number = text.length): number[] {
  return marksOf(redactText(text.slice(0, Math.min(end, 10_000))), 3);
}

function candidatesIn(survey: Survey, folder: string, names: readonly string[]): Document[] {
  return names.flatMap((name) => survey.open(join(folder, name), "instructions") ?? []);
}

function mapGlobal(survey: Survey): void {
  const candidates = candidatesIn(survey, survey.home, OWN_NAMES);
  const chosen = candidates.find((document) => !isBlank(document));
  if (chosen) survey.add(chosen, "instructions", RULES.global, { marks: marksOfKept(chosen) });
  for (const other of candidates) {
    if (isBlank(other)) survey.add(other, "instructions", RULES.empty);
    else survey.add(other, "instructions", RULES.shadowed, { via: chosen?.path });
  }
}

function addShadowed(survey: Survey, other: Document, chosen: Document): void {
  survey.add(other, "instructions", RULES.shadowed, { via: chosen.path });
  if (!isBlank(chosen) || isBlank(other)) return;
  const [empty, hidden] = [survey.label(chosen.path), survey.label(other.path)];
  const message = `${empty} is empty, and still keeps ${hidden} from loading.`;
  survey.warn({
    code: "shadowed",
    path: other.path,
    message,
    fix: `Delete ${empty}, unless that is what it is for.`,
  });
}

/** Returns the bytes that it takes. */
function addWithin(survey: Survey, document: Document, room: number, { maxBytes }: Config): number {
  const { path, size } = document;
  const budget = `the budget of ${plural(maxBytes, "byte")} that the project's files share`;
  if (room === 0) {
    survey.add(document, "instructions", RULES.budget);
    const message = `${survey.label(path)} is dropped: the files above it use up ${budget}.`;
    if (maxBytes > 0) survey.warn({ code: "dropped", path, message, fix: FIX });
    return 0;
  }
  const end = size > room ? offsetOfByte(document, room) : undefined;
  const cuts = end === undefined ? [] : [cutOf(document, "start", RULES.budget, end)];
  survey.add(document, "instructions", RULES.chain, { cuts, marks: marksOfKept(document, end) });
  for (const cut of cuts) warnOfCut(survey, path, cut, budget, FIX);
  return Math.min(size, room);
}

export function mapInstructions(survey: Survey, config: Config): void {
  const { folders, names, untrusted } = config;
  mapGlobal(survey);
  let room = config.maxBytes;
  for (const folder of folders) {
    const [chosen, ...others] = candidatesIn(survey, folder, names);
    if (!chosen) continue;
    if (untrusted) {
      survey.add(chosen, "instructions", RULES.untrusted);
      const message = `${survey.label(chosen.path)} does not load, since config.toml marks the project untrusted.`;
      survey.warn({
        code: "switched-off",
        path: chosen.path,
        message,
        fix: 'Set its `trust_level` to "trusted", if you trust it.',
      });
    } else if (isBlank(chosen)) survey.add(chosen, "instructions", RULES.empty);
    else room -= addWithin(survey, chosen, room, config);
    for (const other of others) addShadowed(survey, other, chosen);
  }
  const above = foldersDownTo(dirname(folders[0] ?? survey.root), survey.site.systemRoot).flatMap((folder) =>
    OWN_NAMES.map((name) => join(folder, name)),
  );
  for (const path of above) if (survey.isFile(path)) survey.take(path, "instructions", RULES.above);
  for (const path of findNested(survey, names)) survey.take(path, "instructions", RULES.nested);
}
