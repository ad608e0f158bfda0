import { tomlValueAt } from "@/lib/connect/edit/toml";
import { HOOKS, type HookEntry, ownHooks } from "@/lib/connect/hook-entries";
import { MCP } from "@/lib/connect/mcp-entry";
import type { Obstacle, Site } from "@/lib/connect/model";
import { isStrictJson } from "@/lib/connect/strict-json";
import { configOf, hooksFileOf, SERVER, TRUST, trustedAs } from "./connect-places";
import { trustHash, trustPath } from "./connect-trust";

const REVIEW = "Start `codex`, and trust Watchbill's hooks when it asks, or under /hooks.";

function failed(subject: string, detail: string, fix: string): Obstacle {
  return { subject, state: "failed", detail, fix };
}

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
  if (untrusted) return failed(TRUST, `Codex skips these hooks until you trust them: ${untrusted}.`, REVIEW);
  const disabled = events((entry) => stated(entry, "enabled").includes(false));
  if (disabled)
    return failed(TRUST, `These hooks are switched off: ${disabled}.`, "Enable them under /hooks.");
  const edited = events((entry) => trustHash(entry) === null);
  const detail = `These hooks were edited by hand, and only Codex can tell whether it trusts them: ${edited}.`;
  return edited !== "" && { subject: TRUST, state: "unknown", detail, fix: "Look under /hooks in Codex." };
}

export function obstacles(site: Site): Obstacle[] {
  const { files, project } = site;
  const [path, hooksFile] = [configOf(site), hooksFileOf(site)];
  const setting = (...keys: string[]): unknown => tomlValueAt(files.draft(path), keys);
  return [
    !(files.original(hooksFile).encoding === "utf-8" && isStrictJson(files.draft(hooksFile).text)) &&
      failed(
        HOOKS,
        `Codex ignores ${hooksFile}, as it reads only plain JSON.`,
        "Save it as UTF-8 without a byte-order mark, comments or trailing commas.",
      ),
    (setting("features", "hooks") ?? setting("features", "codex_hooks")) === false &&
      failed(HOOKS, `${path} switches hooks off under [features].`, "Remove that setting."),
    setting(...SERVER, "enabled") === false &&
      failed(MCP, `${path} switches Watchbill's MCP server off.`, "Remove its `enabled = false`."),
    project !== null &&
      setting("projects", project, "trust_level") !== "trusted" &&
      failed(TRUST, `Codex does not trust ${project}.`, "Start `codex` there, and trust the folder."),
    trustObstacle(site),
  ].filter((obstacle) => obstacle !== false);
}
