import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Draft } from "@/lib/connect/edit/draft";
import type { Part, Site } from "@/lib/connect/model";
import { WatchbillError } from "@/lib/core/errors";
import { PACKAGE_ROOT, rebuildAdvice } from "@/lib/core/package-root";
import { PLUGIN_FILES, PLUGIN_FOLDER, PLUGIN_ID } from "../names";

export const PLUGIN = "plugin";

/** A copy, so that the gateway still starts when Watchbill's own folder has moved or is being rebuilt. */
function installedFile({ folder }: Site, name: string): string {
  return join(folder, "extensions", PLUGIN_ID, name);
}

function built(name: string): string {
  const path = join(PACKAGE_ROOT, PLUGIN_FOLDER, name);
  try {
    return readFileSync(path, "utf8");
  } catch {
    throw new WatchbillError("unavailable", `${path} is missing. ${rebuildAdvice()}`);
  }
}

function replace(draft: Draft, name: string, text: string): void {
  if (draft.text === text) return;
  const removed = draft.text ? "the file as it was" : undefined;
  draft.note(0, { at: name, removed, added: text ? "Watchbill's plugin" : undefined });
  draft.text = text;
}

export function pluginParts(site: Site): Part[] {
  return Object.values(PLUGIN_FILES).map((name) => ({
    name: PLUGIN,
    path: installedFile(site, name),
    whenSound: `Current, in ${installedFile(site, "")}.`,
    install: (draft) => replace(draft, name, built(name)),
    remove: (draft) => replace(draft, name, ""),
  }));
}
