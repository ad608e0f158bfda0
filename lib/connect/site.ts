import { resolve } from "node:path";
import { readLocalSettings } from "@/lib/client/local-settings";
import { locateCheckout } from "@/lib/collector/checkout";
import type { Env } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { userHome } from "@/lib/core/home";
import { clip } from "@/lib/core/text";
import { CONNECTORS } from "@/lib/harnesses/connect-registry";
import { findHarness } from "@/lib/harnesses/registry";
import type { Workspace } from "./edit/workspace";
import { ownHooks } from "./hook-entries";
import { currentLauncher } from "./launcher";
import type { Connector, Place, Site } from "./model";

export function connectorOf(harness: string): Connector {
  const connector = CONNECTORS.get(harness);
  if (connector) return connector;
  const read = findHarness(harness);
  if (read) {
    throw new WatchbillError(
      "invalid_input",
      `${read.label} cannot be connected: Watchbill has hooks only for ${[...CONNECTORS.keys()].join(", ")}. Its transcripts are read by \`watchbill serve --watch FOLDER\`, and \`watchbill seat add\` gives it a token for MCP.`,
    );
  }
  throw new WatchbillError(
    "invalid_input",
    `"${clip(harness, 64)}" cannot be connected. Expected one of ${[...CONNECTORS.keys()].join(", ")}. Another agent gets a token for MCP from \`watchbill seat add\`.`,
  );
}

export function machinePlace(env: Env, harness: string): Place {
  connectorOf(harness);
  const folder = resolve(findHarness(harness)?.homeFolder(env, userHome(env)) ?? "");
  return { harness, folder, project: null };
}

/** With `project`, the repository around `cwd`. Its worktrees take their settings from the main checkout. */
export async function placeFor(env: Env, harness: string, cwd: string, project: boolean): Promise<Place> {
  const place = machinePlace(env, harness.trim().toLowerCase());
  if (!project) return place;
  const checkout = await locateCheckout(cwd);
  if (checkout && checkout.mainDir !== resolve(userHome(env))) {
    return { ...place, project: checkout.mainDir.endsWith(".git") ? checkout.root : checkout.mainDir };
  }
  throw new WatchbillError(
    "invalid_input",
    `--project: ${cwd} is not in a project's git repository. Run it in one, or leave --project out.`,
  );
}

export function siteAt(env: Env, { harness, folder, project }: Place, files: Workspace): Site {
  const { budget } = readLocalSettings(env).settings;
  return { harness, folder, project, env, files, budget, launcher: currentLauncher(env) };
}

/** By the harness's own file, as it is on disk. */
export function isConnected(site: Site): boolean {
  const connector = connectorOf(site.harness);
  if (connector.isConnected) return connector.isConnected(site);
  const [hooks] = connector.parts(site);
  return ownHooks(site.files.scratch(hooks.path), site.harness).length > 0;
}
