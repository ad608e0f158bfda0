import { basename, join, resolve } from "node:path";
import type { JsonObject } from "@/lib/core/json";
import type { Loader } from "@/lib/loadmap/loader";
import { foldersDownTo, isWithin, mainCheckoutOf } from "@/lib/loadmap/paths";
import type { Survey } from "@/lib/loadmap/survey";
import { isBlank } from "@/lib/loadmap/text/document";
import { findNested } from "@/lib/loadmap/walk";
import { claudeCode } from "..";
import { InstructionFiles } from "./files";
import { mapMemory, memoryDir, projectChoseMemoryDir } from "./memory";
import { RULES } from "./rules";
import { managedFolder, setting, settingsOf } from "./settings";
import { mapSkills, SKILL_TOKENS } from "./skills";

function mapChain(survey: Survey, files: InstructionFiles): void {
  const { root, disk, site } = survey;
  const main = mainCheckoutOf(disk, root);
  for (const folder of foldersDownTo(site.dir, site.systemRoot)) {
    const isMains = isWithin(root, main) && isWithin(folder, main) && !isWithin(folder, root);
    const [shared, rule] = isMains
      ? [RULES["main-checkout"], RULES["main-checkout"]]
      : [RULES.chain, RULES.rule];
    files.file(join(folder, "CLAUDE.md"), shared, "project");
    files.file(join(folder, ".claude", "CLAUDE.md"), shared, "project");
    files.rules(join(folder, ".claude", "rules"), rule, "project");
    files.file(join(folder, "CLAUDE.local.md"), RULES.chain, "project");
  }
}

function readsAgentsFiles(survey: Survey, settings: readonly JsonObject[]): boolean {
  const choice = setting(settings, "pluginConfigs", "agents-md@builtin", "options", "instructionFiles");
  if (choice === "claude-md-and-agents-md" || choice === "claude-md") return choice !== "claude-md";
  return ![...survey.files.values()].some(
    ({ file, document }) => file.rule === RULES.chain.id && document && !isBlank(document),
  );
}

function map(survey: Survey): void {
  const settings = settingsOf(survey);
  const files = new InstructionFiles(survey, settings);
  const managed = managedFolder(survey);
  files.file(join(managed, "CLAUDE.md"), RULES.managed, "managed");
  files.rules(join(managed, ".claude", "rules"), RULES.managed, "managed");
  files.file(join(survey.home, "CLAUDE.md"), RULES.user, "user");
  files.rules(join(survey.home, "rules"), RULES.rule, "user");
  mapChain(survey, files);

  const readsAgents = readsAgentsFiles(survey, settings);
  for (const folder of foldersDownTo(survey.site.dir, survey.site.systemRoot)) {
    for (const name of ["AGENTS.md", ".claude/AGENTS.md"])
      files.file(join(folder, name), readsAgents ? RULES["agents-md"] : RULES["agents-md-unused"], "project");
  }

  const nested = findNested(survey, ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude"]);
  const configs = nested.filter((path) => basename(path) === ".claude" && path !== survey.home);
  for (const path of nested) {
    if (configs.includes(path)) {
      files.file(join(path, "CLAUDE.md"), RULES.nested, "project");
      files.rules(join(path, "rules"), RULES.nested, "project");
    } else if (path !== survey.home) {
      const isUnused = basename(path) === "AGENTS.md" && !readsAgents;
      files.file(path, isUnused ? RULES["agents-md-unused"] : RULES.nested, "project");
    }
  }
  mapMemory(survey, settings);
  mapSkills(survey, settings, configs);
}

export const claudeCodeLoader: Loader = {
  label: claudeCode.label,
  rules: RULES,
  unreadable: RULES.unreadable,
  rootFile: "the project's root CLAUDE.md",
  home: ({ site }) => resolve(claudeCode.homeFolder(site.env, site.userHome)),
  memoryDir,
  projectChoseMemoryDir,
  map,
  restores: { recentFiles: RULES["recent-files"], skillTokens: SKILL_TOKENS },
};
