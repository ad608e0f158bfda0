import { dirname, resolve } from "node:path";
import { openImport, warnOfCycle, warnOfDepth, warnOfOutside } from "@/lib/loadmap/imports";
import type { Rule } from "@/lib/loadmap/loader";
import { isWithin, markedRoot } from "@/lib/loadmap/paths";
import type { Survey } from "@/lib/loadmap/survey";
import type { Document } from "@/lib/loadmap/text/document";
import { RULES } from "./rules";

const MAX_HOPS = 5;

/** Gemini CLI takes any stretch between backticks for code, and all up to the next space for the path. */
function importsIn(text: string): string[] {
  const prose = text.replace(/(`{1,20})[\s\S]*?\1/g, "`");
  return [...new Set(prose.match(/(?<=(?:^|[ \t\r\n])@)[./A-Za-z]\S{0,999}/g))];
}

export function mapImports(survey: Survey, top: Document, rule: Rule, markers: readonly string[]): void {
  const { disk } = survey;
  const boundary = disk.realPath(markedRoot(disk, dirname(top.path), markers) ?? dirname(top.path));

  function follow(from: Document, chain: readonly string[]): void {
    for (const written of importsIn(from.text)) {
      const wanted = { from, written, path: resolve(dirname(from.path), written) };
      const document = openImport(survey, wanted);
      if (!document) continue;
      const details = { via: from.path };
      if (chain.includes(document.realPath)) warnOfCycle(survey, wanted);
      else if (survey.loads(document)) continue;
      else if (!isWithin(document.realPath, boundary)) {
        survey.add(document, "import", RULES.outside, details);
        warnOfOutside(
          survey,
          wanted,
          "which is outside its project and is refused",
          "Copy the file into the project.",
        );
      } else if (chain.length > MAX_HOPS) {
        survey.add(document, "import", RULES["import-too-deep"], details);
        warnOfDepth(survey, wanted, MAX_HOPS);
      } else {
        survey.add(document, "import", rule, details);
        follow(document, [...chain, document.realPath]);
      }
    }
  }
  follow(top, [top.realPath]);
}
