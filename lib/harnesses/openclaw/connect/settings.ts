import { dirname, resolve } from "node:path";
import { type JsonPath, listAt, nodeAt, valueAt } from "@/lib/connect/edit/json-read";
import { appendValue, removeValue, setValue } from "@/lib/connect/edit/json-write";
import { HOOKS } from "@/lib/connect/hook-entries";
import type { Obstacle, Part, Site } from "@/lib/connect/model";
import { blocked } from "@/lib/connect/obstacle";
import type { Json } from "@/lib/core/json";
import { configFile, INCLUDE } from "../config-file";
import { PLUGIN_ID, TOOL_PREFIX } from "../names";
import { asJson5 } from "./json5";

/** The file that holds the `plugins` section, and where in it. */
function pluginsSection(site: Site): { path: string; at: JsonPath } {
  const path = configFile(site);
  const included = valueAt(asJson5(site.files.scratch(path)), ["plugins", INCLUDE]);
  return typeof included === "string"
    ? { path: resolve(dirname(path), included), at: [] }
    : { path, at: ["plugins"] };
}

export function hasEntry(site: Site): boolean {
  const { path, at } = pluginsSection(site);
  return nodeAt(asJson5(site.files.scratch(path)), [...at, "entries", PLUGIN_ID]) !== undefined;
}

export function settingsPart(site: Site): Part {
  const { path, at } = pluginsSection(site);
  const entry = [...at, "entries", PLUGIN_ID];
  const allow = [...at, "allow"];
  return {
    name: HOOKS,
    path,
    install(draft) {
      asJson5(draft);
      const wanted = {
        enabled: true,
        hooks: { allowConversationAccess: true },
        config: { ...site.launcher },
      };
      if (!nodeAt(draft, entry)) setValue(draft, entry, wanted);
      setValue(draft, [...entry, "enabled"], true);
      setValue(draft, [...entry, "hooks", "allowConversationAccess"], true);
      for (const [key, value] of Object.entries(site.launcher))
        setValue(draft, [...entry, "config", key], value);
      // An empty list allows every plugin, so adding to it would shut the others out.
      const allowed = listAt(draft, allow);
      if (allowed.length > 0 && !allowed.includes(PLUGIN_ID)) appendValue(draft, allow, PLUGIN_ID);
    },
    remove(draft) {
      const allowed = listAt(asJson5(draft), allow);
      // Without its last name, the list would allow every plugin.
      if (allowed.length > 1 && allowed.includes(PLUGIN_ID))
        removeValue(draft, [...allow, allowed.indexOf(PLUGIN_ID)], JSON.stringify(PLUGIN_ID));
      removeValue(draft, entry, "Watchbill's plugin");
    },
  };
}

function coversOurTools(list: Json | undefined): boolean {
  const names = ["*", "group:plugins", PLUGIN_ID, `${TOOL_PREFIX}*`];
  return Array.isArray(list) && list.some((name) => names.includes(String(name)));
}

export function settingsObstacles(site: Site): Obstacle[] {
  const { path, at } = pluginsSection(site);
  const [plugins, main] = [asJson5(site.files.draft(path)), asJson5(site.files.scratch(configFile(site)))];
  const setting = (...steps: string[]): Json | undefined => valueAt(plugins, [...at, ...steps]);
  const tools = (key: string): Json | undefined => valueAt(main, ["tools", key]);
  const limited = listAt(main, ["tools", "allow"]).length > 0 || tools("profile") === "minimal";
  const found = [
    setting("enabled") === false &&
      blocked(HOOKS, `${path} switches all plugins off.`, "Remove plugins.enabled."),
    listAt(plugins, [...at, "deny"]).includes(PLUGIN_ID) &&
      blocked(HOOKS, `${path} denies the plugin.`, `Remove "${PLUGIN_ID}" from plugins.deny.`),
    setting("entries", PLUGIN_ID, "hooks", "allowPromptInjection") === false &&
      blocked(
        HOOKS,
        `${path} keeps the plugin from adding to a prompt.`,
        "Remove allowPromptInjection from its entry.",
      ),
    coversOurTools(tools("deny")) &&
      blocked(HOOKS, `${main.path} denies Watchbill's tools.`, "Take them out of tools.deny."),
    limited &&
      ![tools("allow"), tools("alsoAllow")].some(coversOurTools) &&
      blocked(
        HOOKS,
        `${main.path} does not allow Watchbill's tools.`,
        `Add "${PLUGIN_ID}" to tools.${tools("allow") ? "allow" : "alsoAllow"}.`,
      ),
    (valueAt(main, [INCLUDE]) ?? setting(INCLUDE)) !== undefined && {
      subject: HOOKS,
      state: "unknown" as const,
      detail: `${main.path} includes files that may limit the plugins, and that were not read.`,
      fix: `If one has plugins.allow, add "${PLUGIN_ID}" to it.`,
    },
  ];
  return found.filter((obstacle) => obstacle !== false);
}
