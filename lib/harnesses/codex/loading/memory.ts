import { join } from "node:path";
import type { Cut } from "@/lib/loadmap/model";
import { mapNotes } from "@/lib/loadmap/notes";
import type { Survey } from "@/lib/loadmap/survey";
import { cutOf } from "@/lib/loadmap/text/cut";
import { type Document, offsetOfByte, tokensOf } from "@/lib/loadmap/text/document";
import { warnOfCut } from "@/lib/loadmap/warnings/cuts";
import type { Config } from "./config";
import { marksOfKept } from "./instructions";
import { RULES } from "./rules";

const KEPT_AT_EACH_END = 5000;

/** The text is trimmed first, and no character is split. */
function lostMiddle(summary: Document): [from: number, to?: number] | null {
  const { text, bytes } = summary;
  const lead = /^[^\S\uFEFF]*/.exec(text)?.[0] ?? "";
  const start = Buffer.byteLength(lead);
  const end = bytes.length - Buffer.byteLength(text.slice(text.trimEnd().length));
  if (end - start <= 2 * KEPT_AT_EACH_END) return null;
  // Its end was not read, and cannot be shown.
  if (bytes.length < summary.size) return [offsetOfByte(summary, start + KEPT_AT_EACH_END)];
  return [
    offsetOfByte(summary, start + KEPT_AT_EACH_END),
    offsetOfByte(summary, end - KEPT_AT_EACH_END, "up"),
  ];
}

function mapSummary(survey: Survey, summary: Document, { memories }: Config): void {
  const { path } = summary;
  const middle = lostMiddle(summary);
  const cuts: Cut[] = middle ? [cutOf(summary, "start", RULES.summary, ...middle)] : [];
  const startTokens = memories ? tokensOf(Math.min(summary.size, 2 * KEPT_AT_EACH_END)) : 0;
  const details = {
    cuts: memories === false ? [] : cuts,
    startTokens,
    marks: marksOfKept(summary, middle?.[0]),
  };
  survey.add(summary, "memory-summary", memories ? RULES.summary : RULES["memory-off"], details);
  // Where the settings are silent, a flag may still switch memories on, so the cut is shown.
  for (const cut of details.cuts)
    warnOfCut(
      survey,
      path,
      cut,
      "2,500 tokens",
      "Keep it under 10,000 bytes, and put what must be known into AGENTS.md.",
    );
  if (memories !== undefined) return;
  const message = `${survey.label(path)} loads only with memories switched on, and config.toml does not do that.`;
  survey.warn({
    code: "switched-off",
    path,
    message,
    fix: "Set `memories = true` under `[features]`, or `false` if you do not want them.",
  });
}

export function mapMemory(survey: Survey, config: Config): void {
  const folder = survey.memoryDir;
  if (!folder) return;
  const summary = survey.open(join(folder, "memory_summary.md"), "memory-summary");
  if (summary) mapSummary(survey, summary, config);
  const note = config.memories ? RULES.note : RULES["memory-off"];
  mapNotes(survey, folder, config.memories ? summary : null, { note, "note-unrouted": note });
}
