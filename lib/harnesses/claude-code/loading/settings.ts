import { join } from "node:path";
import JSON5 from "json5";
import type { Json, JsonObject } from "@/lib/core/json";
import { mainCheckoutOf } from "@/lib/loadmap/paths";
import type { Survey } from "@/lib/loadmap/survey";
import { objectOf } from "../../fields";

const PROJECT_FILES = ["settings.local.json", "settings.json"];

export function managedFolder({ site: { platform, systemRoot } }: Survey): string {
  if (platform === "darwin") return join(systemRoot, "Library/Application Support/ClaudeCode");
  return join(systemRoot, platform === "win32" ? "Program Files/ClaudeCode" : "etc/claude-code");
}

/** Each file of settings, the one that wins first. */
export function settingsOf(survey: Survey): JsonObject[] {
  const managed = managedFolder(survey);
  const project = join(survey.site.dir, ".claude");
  const dropIns = survey.within(join(managed, "managed-settings.d")).filter((path) => path.endsWith(".json"));
  return [
    ...dropIns.reverse(),
    join(managed, "managed-settings.json"),
    ...PROJECT_FILES.map((name) => join(project, name)),
    join(survey.home, "settings.json"),
  ].map((path) => survey.settings(path, JSON5.parse));
}

/** Those of the checkout, which whoever wrote the repository may have chosen. */
export function projectSettingsOf(survey: Survey): JsonObject[] {
  const folder = join(survey.site.dir, ".claude");
  if (folder === survey.home) return [];
  return PROJECT_FILES.map((name) => survey.settings(join(folder, name), JSON5.parse));
}

export function setting(layers: readonly JsonObject[], ...keys: string[]): Json | undefined {
  const valueIn = (layer: JsonObject): Json | undefined =>
    keys.reduce<Json | undefined>((value, key) => objectOf(value)[key], layer);
  return layers.map(valueIn).find((value) => value !== undefined);
}

export function approvesOutsideImports(survey: Survey): boolean {
  const { site, home, root, disk } = survey;
  const folder =
    home === join(site.userHome, ".claude") && !site.env.CLAUDE_CONFIG_DIR ? site.userHome : home;
  const projects = objectOf(survey.settings(join(folder, ".claude.json"), JSON.parse).projects);
  return [site.dir, root, mainCheckoutOf(disk, root)].some(
    (project) =>
      objectOf(projects[project.replaceAll("\\", "/")]).hasClaudeMdExternalIncludesApproved === true,
  );
}
