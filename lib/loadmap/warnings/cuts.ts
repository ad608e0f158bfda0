import { plural } from "@/lib/core/text";
import type { Cut } from "../model";
import type { Survey } from "../survey";

export function placeOf({ line, endLine }: Cut): string {
  return line === endLine ? `line ${line}` : `lines ${line} to ${endLine}`;
}

/** `limit` completes "past …", or with a lost middle "to fit …". */
export function warnOfCut(survey: Survey, path: string, cut: Cut, limit: string, fix: string): void {
  const loss = `${plural(cut.lostBytes, "byte")} on ${placeOf(cut)}`;
  const message = cut.after.trim()
    ? `${survey.label(path)} loses its middle, ${loss}, to fit ${limit}.`
    : `${survey.label(path)} is cut: it loses ${loss}, past ${limit}.`;
  survey.warn({ code: "cut", path, line: cut.line, message, fix });
}
