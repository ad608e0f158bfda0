import type { Connector } from "@/lib/connect/model";
import { skillPart } from "@/lib/connect/skill";
import { WatchbillError } from "@/lib/core/errors";
import { pluginParts } from "./plugin-files";
import { hasEntry, settingsObstacles, settingsPart } from "./settings";

export const openclawConnector: Connector = {
  parts(site) {
    if (!site.project) return [settingsPart(site), ...pluginParts(site), skillPart(site.folder)];
    throw new WatchbillError(
      "invalid_input",
      "--project: one OpenClaw gateway runs all its agents, and has no settings for a repository. Leave --project out, and name a workspace to leave alone with --exclude.",
    );
  },
  isConnected: (site) => !site.project && hasEntry(site),
  note: "A gateway that is running loads the plugin after `openclaw gateway restart`.",
  obstacles: settingsObstacles,
};
