import { existsSync } from "node:fs";

/** Homebrew and Snap keep each version in a folder that an upgrade removes, and a link to the current one. */
const VERSIONED: readonly [pattern: RegExp, lasting: string][] = [
  [/\/Cellar\/(node[^/]*)\/[^/]+\/bin\/node$/, "/opt/$1/bin/node"],
  [/\/snap\/node\/\d+\/bin\/node$/, "/snap/node/current/bin/node"],
];

/** A path to this Node that is still there after Node is upgraded, where its installer offers one. */
export function lastingNode(node: string): string {
  const links = VERSIONED.map(([pattern, lasting]) => node.replace(pattern, lasting));
  return links.find((link) => link !== node && existsSync(link)) ?? node;
}

/** Why the commands that `connect` writes may stop working, or never work. */
export function launcherWarnings(script: string, platform: NodeJS.Platform = process.platform): string[] {
  const warnings = [
    /[\\/]_npx[\\/]/.test(script) &&
      "Warning: this copy of Watchbill is in npx's cache, and the hooks will fail once npm clears that. Install it with `npm install --global`, and connect again.",
    platform === "win32" &&
      "Warning: the hooks' commands are quoted for a POSIX shell, and Windows has not been tried. Run Watchbill and the agent under WSL.",
  ];
  return warnings.filter((warning) => warning !== false);
}
