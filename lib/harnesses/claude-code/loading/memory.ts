import { isAbsolute, join } from "node:path";
import type { JsonObject } from "@/lib/core/json";
import { mapNotes } from "@/lib/loadmap/notes";
import { expand, mainCheckoutOf } from "@/lib/loadmap/paths";
import type { Survey } from "@/lib/loadmap/survey";
import { cutOf } from "@/lib/loadmap/text/cut";
import { type Document, tokensOf } from "@/lib/loadmap/text/document";
import type { Line } from "@/lib/loadmap/text/lines";
import { markdownIn } from "@/lib/loadmap/walk";
import { warnOfCut } from "@/lib/loadmap/warnings/cuts";
import { textOf } from "../../fields";
import { shownLines } from "./markdown";
import { RULES } from "./rules";
import { projectSettingsOf, setting, settingsOf } from "./settings";

const MAX_LINES = 200;
/** Its docs say 25 KB, but it counts UTF-16 units. */
const MAX_CHARACTERS = 25_000;
/** A longer folder name is cut here, and a hash is added. */
const MAX_NAME = 200;

export function memoryDir(survey: Survey): string {
  const { disk, root, home, site } = survey;
  const chosen = textOf(setting(settingsOf(survey), "autoMemoryDirectory"));
  if (isAbsolute(chosen) || chosen.startsWith("~/")) return expand(chosen, root, site.userHome);
  const name = mainCheckoutOf(disk, root)
    .normalize("NFC")
    .replace(/[^a-zA-Z0-9]/g, "-");
  const projects = join(home, "projects");
  const prefix = join(projects, `${name.slice(0, MAX_NAME)}-`);
  const hashed = name.length > MAX_NAME && survey.within(projects).find((path) => path.startsWith(prefix));
  return join(hashed || join(projects, name), "memory");
}

export function projectChoseMemoryDir(survey: Survey): boolean {
  const chosen = textOf(setting(projectSettingsOf(survey), "autoMemoryDirectory"));
  return chosen !== "" && expand(chosen, survey.root, survey.site.userHome) === survey.memoryDir;
}

function isOn({ site }: Survey, settings: readonly JsonObject[]): boolean {
  const name = "CLAUDE_CODE_DISABLE_AUTO_MEMORY";
  const disabled = String(setting(settings, "env", name) ?? site.env[name] ?? "");
  if (/^(?:0|false|no|off)$/i.test(disabled)) return true;
  return !/^(?:1|true|yes|on)$/i.test(disabled) && setting(settings, "autoMemoryEnabled") !== false;
}

/** Whole lines are kept, unless the first alone is too long. */
function endOfKept(lines: readonly Line[]): { offset: number; limit: string } | null {
  let length = -1;
  for (const [index, { text, offset }] of lines.entries()) {
    if (index === MAX_LINES) return { offset, limit: `the limit of ${MAX_LINES} lines` };
    length += text.length + 1;
    if (length > MAX_CHARACTERS)
      return { offset: index === 0 ? offset + MAX_CHARACTERS : offset, limit: "the limit of 25 KB" };
  }
  return null;
}

/** Returns the first line that is lost. */
function mapIndex(survey: Survey, index: Document): number | undefined {
  const lines = shownLines(index.text);
  const end = endOfKept(lines);
  const kept = lines.filter(({ offset }) => offset < (end?.offset ?? Infinity)).map(({ text }) => text);
  const cut = end && cutOf(index, "start", RULES.index, end.offset);
  const startTokens = tokensOf(kept.join("\n").slice(0, MAX_CHARACTERS));
  survey.add(index, "memory-index", RULES.index, { cuts: cut ? [cut] : [], startTokens });
  const fix =
    "Keep one short line for each note, with the most needed first, and move detail into the notes.";
  if (cut) warnOfCut(survey, index.path, cut, end.limit, fix);
  return cut?.line;
}

export function mapMemory(survey: Survey, settings: readonly JsonObject[]): void {
  const folder = survey.memoryDir;
  if (!folder) return;
  const path = join(folder, "MEMORY.md");
  if (isOn(survey, settings)) {
    const index = survey.open(path, "memory-index");
    // One that CLAUDE.md imports loads whole.
    mapNotes(
      survey,
      folder,
      index,
      RULES,
      index && !survey.loads(index) ? mapIndex(survey, index) : undefined,
    );
  } else {
    for (const each of markdownIn(survey, folder))
      survey.take(each, each === path ? "memory-index" : "memory-note", RULES["memory-off"]);
  }
}
