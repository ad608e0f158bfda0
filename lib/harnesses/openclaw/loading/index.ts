import { join, resolve } from "node:path";
import type { Loader } from "@/lib/loadmap/loader";
import { mapNotes } from "@/lib/loadmap/notes";
import { addListedSkills, skillsIn } from "@/lib/loadmap/skills";
import type { Survey } from "@/lib/loadmap/survey";
import { objectOf } from "../../fields";
import { openclaw } from "..";
import { mapBootstrap } from "./bootstrap";
import { RULES } from "./rules";
import { workspaceOf } from "./workspace";

const SKILL_DEPTH = 3;

function map(survey: Survey): void {
  const workspace = workspaceOf(survey);
  const { folder, config } = workspace;
  mapBootstrap(survey, workspace);
  const index = survey.files.get(join(folder, "MEMORY.md"))?.document ?? null;
  mapNotes(survey, join(folder, "memory"), index, { note: RULES.note, "note-unrouted": RULES.note });

  const configs = new Set([
    folder,
    join(folder, ".agents"),
    join(survey.site.userHome, ".agents"),
    survey.home,
  ]);
  const skills = [...configs].flatMap((each) => skillsIn(survey, join(each, "skills"), SKILL_DEPTH));
  const entries = objectOf(objectOf(config.skills).entries);
  addListedSkills(survey, skills, RULES, ({ name }) => objectOf(entries[name]).enabled === false);
}

export const openclawLoader: Loader = {
  label: openclaw.label,
  rules: RULES,
  unreadable: RULES.unreadable,
  rootFile: "the workspace's AGENTS.md",
  home: ({ site }) => resolve(openclaw.homeFolder(site.env, site.userHome)),
  memoryDir: (survey) => join(workspaceOf(survey).folder, "memory"),
  map,
  hidesHookText: true,
};
