import { join } from "node:path";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { Json, JsonObject } from "@/lib/core/json";
import { foldersDownTo, mainCheckoutOf, markedRoot } from "@/lib/loadmap/paths";
import type { Survey } from "@/lib/loadmap/survey";
import { textsOf } from "@/lib/loadmap/text/front-matter";
import { objectOf, objectsOf, textOf } from "../../fields";

export interface Config {
  /** From the project's root down to the working folder. */
  folders: string[];
  untrusted: boolean;
  maxBytes: number;
  /** In the order in which a folder is searched. */
  names: string[];
  /** Undefined where the settings do not say. */
  memories: boolean | undefined;
  skillsOff: string[];
}

const DEFAULT_MAX_BYTES = 32 * 1024;
export const OWN_NAMES = ["AGENTS.override.md", "AGENTS.md"];

function lookUp(layers: readonly JsonObject[], key: string, inner?: string): Json | undefined {
  return layers
    .map((layer) => (inner ? objectOf(layer[key])[inner] : layer[key]))
    .findLast((value) => value !== undefined);
}

export function configOf(survey: Survey): Config {
  const { disk, home, site } = survey;
  const read = (...path: string[]): JsonObject =>
    survey.settings(join(...path), (text) => getStaticTOMLValue(parseTOML(text)));
  const system = join(site.systemRoot, "etc", "codex");
  const own = [read(system, "config.toml"), read(home, "config.toml")];

  const markers = lookUp(own, "project_root_markers");
  const root = markedRoot(disk, site.dir, Array.isArray(markers) ? textsOf(markers) : undefined) ?? site.dir;
  const folders = foldersDownTo(site.dir, root);
  const trust = [site.dir, root, mainCheckoutOf(disk, survey.root)]
    .map((folder) => objectOf(lookUp(own, "projects", folder)).trust_level)
    .find(Boolean);
  const untrusted = trust === "untrusted";

  const projects = untrusted
    ? []
    : folders.map((folder) => join(folder, ".codex")).filter((folder) => folder !== home);
  const layers = [
    ...own,
    ...projects.map((folder) => read(folder, "config.toml")),
    read(system, "managed_config.toml"),
  ];
  const maxBytes = lookUp(layers, "project_doc_max_bytes");
  const fallbacks = textsOf(lookUp(layers, "project_doc_fallback_filenames")).map((name) => name.trim());
  const feature = lookUp(layers, "features", "memories");
  const skills = objectsOf(lookUp(layers, "skills", "config")).filter(({ enabled }) => enabled === false);
  return {
    folders,
    untrusted,
    maxBytes: typeof maxBytes === "number" && maxBytes >= 0 ? Math.floor(maxBytes) : DEFAULT_MAX_BYTES,
    // A repository sets these too, and could otherwise have any file of the user's mapped and shown.
    names: [
      ...new Set([...OWN_NAMES, ...fallbacks.filter((name) => name && !name.split(/[\\/]/).includes(".."))]),
    ],
    memories:
      lookUp(layers, "memories", "use_memories") !== false &&
      (feature === undefined ? undefined : feature === true),
    skillsOff: skills.map(({ path, name }) => textOf(path ?? name)),
  };
}
