import { dirname, join, resolve } from "node:path";
import JSON5 from "json5";
import type { Json, JsonObject } from "@/lib/core/json";
import type { Loader, Rule } from "@/lib/loadmap/loader";
import type { MappedFile } from "@/lib/loadmap/model";
import { mapNotes } from "@/lib/loadmap/notes";
import { foldersDownTo, isWithin, markedRoot } from "@/lib/loadmap/paths";
import { addListedSkills, skillsIn } from "@/lib/loadmap/skills";
import type { Survey } from "@/lib/loadmap/survey";
import type { Document } from "@/lib/loadmap/text/document";
import { textsOf } from "@/lib/loadmap/text/front-matter";
import { findNested } from "@/lib/loadmap/walk";
import { objectOf, textOf } from "../../fields";
import { gemini } from "..";
import { mapImports } from "./imports";
import { RULES } from "./rules";

/** A folder that nobody has ruled on counts as trusted, since Gemini CLI asks before it works there. */
function isTrusted(survey: Survey, user: JsonObject): boolean {
  if (objectOf(objectOf(user.security).folderTrust).enabled === false) return true;
  const rulings = Object.entries(survey.settings(join(survey.home, "trustedFolders.json"), JSON5.parse))
    .filter(([path, level]) => isWithin(survey.site.dir, level === "TRUST_PARENT" ? dirname(path) : path))
    .sort(([a], [b]) => b.length - a.length);
  return rulings[0]?.[1] !== "DO_NOT_TRUST";
}

function map(survey: Survey): void {
  const { disk, home, site, memoryDir } = survey;
  const read = (folder: string): JsonObject => survey.settings(join(folder, "settings.json"), JSON5.parse);
  const user = read(home);
  const trusted = isTrusted(survey, user);
  const layers = [
    read(join(site.systemRoot, "etc", "gemini-cli")),
    trusted ? read(join(site.dir, ".gemini")) : {},
    user,
  ];
  const setting = (group: string, key: string): Json | undefined =>
    layers.map((layer) => objectOf(layer[group])[key]).find((value) => value !== undefined);
  const names = [
    ...new Set([...textsOf(setting("context", "fileName")).map((name) => name.trim()), "GEMINI.md"]),
  ].filter(Boolean);
  const markers = textsOf(setting("context", "memoryBoundaryMarkers") ?? ".git");

  function load(path: string, rule: Rule, kind: MappedFile["kind"] = "instructions"): Document | null {
    const document = survey.take(path, kind, rule);
    if (document && rule.loads !== "never")
      mapImports(survey, document, rule.loads === "start" ? RULES.import : RULES["import-nested"], markers);
    return document;
  }

  for (const name of names) load(join(home, name), RULES.global);
  const extensions = survey
    .within(join(home, "extensions"))
    .filter((folder) => survey.isFile(join(folder, "gemini-extension.json")));
  for (const folder of extensions) {
    const { contextFileName = "GEMINI.md" } = survey.settings(
      join(folder, "gemini-extension.json"),
      JSON5.parse,
    );
    for (const name of textsOf(contextFileName)) load(join(folder, name), RULES.extension);
  }
  for (const folder of foldersDownTo(site.dir, markedRoot(disk, site.dir, markers) ?? site.dir))
    for (const name of names) load(join(folder, name), trusted ? RULES.chain : RULES.untrusted);
  if (memoryDir)
    mapNotes(survey, memoryDir, load(join(memoryDir, "MEMORY.md"), RULES.index, "memory-index"), RULES);
  for (const path of findNested(survey, names)) load(path, trusted ? RULES.nested : RULES.untrusted);

  const own = trusted ? [join(site.dir, ".agents"), join(site.dir, ".gemini")] : [];
  const configs = new Set([...own, join(dirname(home), ".agents"), home, ...extensions]);
  const skills = [...configs].flatMap((config) => skillsIn(survey, join(config, "skills")));
  const off = layers.flatMap((layer) => textsOf(objectOf(layer.skills).disabled));
  addListedSkills(
    survey,
    skills,
    RULES,
    ({ name }) => setting("skills", "enabled") === false || off.includes(name),
  );
}

export const geminiLoader: Loader = {
  label: gemini.label,
  rules: RULES,
  unreadable: RULES.unreadable,
  rootFile: "the project's root GEMINI.md",
  home: ({ site }) => resolve(gemini.homeFolder(site.env, site.userHome)),
  memoryDir(survey) {
    const { projects } = survey.settings(join(survey.home, "projects.json"), JSON.parse);
    const name = textOf(objectOf(projects)[survey.site.dir]);
    return name ? join(survey.home, "tmp", name, "memory") : null;
  },
  map,
};
