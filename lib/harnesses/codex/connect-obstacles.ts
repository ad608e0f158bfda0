import { valueAt } from "@/lib/connect/edit/json-read";
import { tomlValueAt } from "@/lib/connect/edit/toml";
import { HOOKS, type HookEntry, ownHooks } from "@/lib/connect/hook-entries";
import { MCP } from "@/lib/connect/mcp-entry";
import type { Obstacle, Site } from "@/lib/connect/model";
import { blocked, isStrictJson } from "@/lib/connect/obstacle";
import { configOf, hooksFileOf, SERVER, TRUST, trustedAs } from "./connect-places";
import { trustHash, trustPath } from "./connect-trust";

const HOOKS_FILE_KEYS = [HOOKS, "description"];
const REVIEW = "Start `codex`, and trust Watchbill's hooks when it asks, or under /hooks.";

function trustObstacle(site: Site): Obstacle | false {
  const config = site.files.draft(configOf(site));
  const stated = (entry: HookEntry, key: string): unknown[] =>
    trustedAs(site).flatMap((file) => tomlValueAt(config, [...trustPath(file, entry), key]) ?? []);
  const hooks = ownHooks(site.files.draft(hooksFileOf(site)), site.harness);
  const events = (test: (entry: HookEntry) => boolean): string =>
    hooks
      .filter(test)
      .map(({ event }) => event)
      .join(", ");

  const untrusted = events((entry) => {
    const [hashes, hash] = [stated(entry, "trusted_hash"), trustHash(entry)];
    return hash ? !hashes.includes(hash) : hashes.length === 0;
  });
  if (untrusted) return blocked(TRUST, `Codex skips these hooks until you trust them: ${untrusted}.`, REVIEW);
  const disabled = events((entry) => stated(entry, "enabled").includes(false));
  if (disabled)
    return blocked(TRUST, `These hooks are switched off: ${disabled}.`, "Enable them under /hooks.");
  const edited = events((entry) => trustHash(entry) === null);
  const detail = `These hooks were edited by hand, and only Codex can tell whether it trusts them: ${edited}.`;
  return edited !== "" && { subject: TRUST, state: "unknown", detail, fix: "Look under /hooks in Codex." };
}

export function obstacles(site: Site): Obstacle[] {
  const { files, project } = site;
  const [path, hooksFile] = [configOf(site), hooksFileOf(site)];
  const setting = (...keys: string[]): unknown => tomlValueAt(files.draft(path), keys);
  const stray = Object.keys(valueAt(files.draft(hooksFile), []) ?? {}).find(
    (key) => !HOOKS_FILE_KEYS.includes(key),
  );
  return [
    stray !== undefined &&
      blocked(HOOKS, `Codex ignores ${hooksFile}, for its unknown field "${stray}".`, "Remove that field."),
    !(files.original(hooksFile).encoding === "utf-8" && isStrictJson(files.draft(hooksFile).text)) &&
      blocked(
        HOOKS,
        `Codex ignores ${hooksFile}, as it reads only plain JSON.`,
        "Save it as UTF-8 without a byte-order mark, comments or trailing commas.",
      ),
    (setting("features", "hooks") ?? setting("features", "codex_hooks")) === false &&
      blocked(HOOKS, `${path} switches hooks off under [features].`, "Remove that setting."),
    setting(...SERVER, "enabled") === false &&
      blocked(MCP, `${path} switches Watchbill's MCP server off.`, "Remove its `enabled = false`."),
    project !== null &&
      setting("projects", project, "trust_level") !== "trusted" &&
      blocked(TRUST, `Codex does not trust ${project}.`, "Start `codex` there, and trust the folder."),
    trustObstacle(site),
  ].filter((obstacle) => obstacle !== false);
}
