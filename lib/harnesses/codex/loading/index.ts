import { dirname, join, resolve } from "node:path";
import type { Loader } from "@/lib/loadmap/loader";
import { addUndescribed, type Skill, skillsIn } from "@/lib/loadmap/skills";
import type { Survey } from "@/lib/loadmap/survey";
import { tokensOf } from "@/lib/loadmap/text/document";
import { parseYaml } from "@/lib/loadmap/text/front-matter";
import { objectOf } from "../../fields";
import { codex } from "..";
import { type Config, configOf } from "./config";
import { mapInstructions } from "./instructions";
import { mapMemory } from "./memory";
import { RULES } from "./rules";

const SKILL_DEPTH = 5;

function isManual(survey: Survey, { document }: Skill): boolean {
  const { policy } = survey.settings(join(dirname(document.path), "agents", "openai.yaml"), parseYaml);
  return objectOf(policy).allow_implicit_invocation === false;
}

function mapSkills(survey: Survey, { folders, skillsOff }: Config): void {
  const { home, site } = survey;
  const configs = [
    ...folders.flatMap((folder) => [join(folder, ".codex"), join(folder, ".agents")]),
    home,
    join(site.userHome, ".agents"),
    join(site.systemRoot, "etc", "codex"),
  ];
  for (const skill of [...new Set(configs)].flatMap((config) =>
    skillsIn(survey, join(config, "skills"), SKILL_DEPTH),
  )) {
    const { document, name, description } = skill;
    if (survey.loads(document)) continue;
    if (!description) addUndescribed(survey, skill, RULES["skill-invalid"]);
    else if (skillsOff.includes(document.path) || skillsOff.includes(name))
      survey.add(document, "skill", RULES["skill-off"]);
    else if (isManual(survey, skill)) survey.add(document, "skill", RULES["skill-manual"]);
    else
      survey.add(document, "skill", RULES.skill, {
        startTokens: tokensOf(`- ${name}: (file: r0/${name}/SKILL.md)`),
      });
  }
}

export const codexLoader: Loader = {
  label: codex.label,
  rules: RULES,
  unreadable: RULES.unreadable,
  rootFile: "the project's root AGENTS.md",
  home: ({ site }) => resolve(codex.homeFolder(site.env, site.userHome)),
  memoryDir: ({ home }) => join(home, "memories"),
  map(survey) {
    const config = configOf(survey);
    mapInstructions(survey, config);
    mapMemory(survey, config);
    mapSkills(survey, config);
  },
};
