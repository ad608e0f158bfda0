import { join } from "node:path";
import type { JsonObject } from "@/lib/core/json";
import { expand } from "@/lib/loadmap/paths";
import type { Survey } from "@/lib/loadmap/survey";
import { objectOf, objectsOf, textOf } from "../../fields";
import { configOf } from "./config";

export interface Workspace {
  folder: string;
  /** Its agent's settings, over the defaults. */
  agent: JsonObject;
  config: JsonObject;
}

/** The working folder itself if it is a workspace, else the default one, for which it is the execution folder. */
export function workspaceOf(survey: Survey): Workspace {
  const { disk, home, site } = survey;
  const config = configOf(survey);
  const { defaults, entries, list } = objectOf(config.agents);
  const place = (path: string): string => disk.realPath(expand(path, home, site.userHome));
  const agents = [...objectsOf(list), ...Object.values(objectOf(entries)).map(objectOf)];
  const owner = agents.find(({ workspace }) => workspace && place(textOf(workspace)) === site.dir);
  const agent = { ...objectOf(defaults), ...(owner ?? (agents.length === 1 ? agents[0] : {})) };

  const usual = place(textOf(agent.workspace) || site.env.OPENCLAW_WORKSPACE_DIR || "workspace");
  const isWorkspace = ["SOUL.md", "IDENTITY.md"].some((name) => survey.isFile(join(site.dir, name)));
  return { folder: isWorkspace || disk.stat(usual).kind !== "folder" ? site.dir : usual, agent, config };
}
