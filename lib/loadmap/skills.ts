import { basename, dirname, join } from "node:path";
import { textOf } from "@/lib/harnesses/fields";
import type { Rule } from "./loader";
import type { Survey } from "./survey";
import { type Document, tokensOf } from "./text/document";
import { type FrontMatter, frontMatterOf } from "./text/front-matter";

export interface Skill extends FrontMatter {
  document: Document;
  /** From the front matter, else the folder's. */
  name: string;
  description: string;
}

export function skillOf(document: Document): Skill {
  const matter = frontMatterOf(document.text);
  const name = textOf(matter.fields.name).trim() || basename(dirname(document.path));
  return { ...matter, document, name, description: textOf(matter.fields.description).trim() };
}

/** Each `NAME/SKILL.md` in a folder, down to `depth` levels. */
export function skillsIn(survey: Survey, folder: string, depth: number = 1): Skill[] {
  return survey.within(folder).flatMap((path) => {
    if (basename(path).startsWith(".") || !survey.mayBeFolder(path)) return [];
    if (survey.within(path).length === 0) return [];
    const document = survey.open(join(path, "SKILL.md"), "skill");
    if (document) return [skillOf(document)];
    return depth > 1 ? skillsIn(survey, path, depth - 1) : [];
  });
}

export function addUndescribed(survey: Survey, { document }: Skill, rule: Rule): void {
  survey.add(document, "skill", rule);
  survey.warn({
    code: "front-matter",
    path: document.path,
    message: `${survey.label(document.path)} has no description in its front matter, so ${survey.loader.label} ignores it.`,
    fix: "Begin the file with `name:` and `description:` between two lines of `---`.",
  });
}

/** For a harness that lists each skill's name, description and path, and takes the first of each name. */
export function addListedSkills(
  survey: Survey,
  skills: readonly Skill[],
  rules: Record<"skill" | "skill-shadowed" | "skill-invalid" | "skill-off", Rule>,
  isOff: (skill: Skill) => boolean,
): void {
  const names = new Map<string, string>();
  for (const skill of skills) {
    const { document, name, description } = skill;
    const via = names.get(name);
    if (!description) addUndescribed(survey, skill, rules["skill-invalid"]);
    else if (via) survey.add(document, "skill", rules["skill-shadowed"], { via });
    else {
      names.set(name, document.path);
      if (isOff(skill)) survey.add(document, "skill", rules["skill-off"]);
      else
        survey.add(document, "skill", rules.skill, {
          startTokens: tokensOf(name + description + document.path),
        });
    }
  }
}
