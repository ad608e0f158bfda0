import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { watchbillHome } from "@/lib/core/home";
import type { Json } from "@/lib/core/json";
import { PACKAGE_ROOT } from "@/lib/core/package-root";
import { lastingNode } from "./lasting-paths";
import type { Launcher } from "./model";
import { shellWord } from "./shell-word";

const SCRIPT = "watchbill.cjs";
const QUOTED = /\\.|'[^']*'|"[^"]*"/g;

export function currentLauncher(env: Env): Launcher {
  return {
    node: lastingNode(process.execPath),
    script: join(PACKAGE_ROOT, "dist", "cli", SCRIPT),
    home: watchbillHome(env),
  };
}

export function hookCommand({ node, script, home }: Launcher, harness: string): string {
  return [node, script, "hook", harness, "--home", home].map(shellWord).join(" ");
}

export function waiterCommand(launcher: Launcher, harness: string): string {
  return `${hookCommand(launcher, harness)} --wait`;
}

/** Of a command that `isHookCommand`. */
export function isWaiterCommand(command: Json | undefined): boolean {
  return typeof command === "string" && command.replace(QUOTED, "").split(/\s/).includes("--wait");
}

/** From any checkout, or typed by hand. A longer shell line that also calls the hook is the user's own. */
export function isHookCommand(command: Json | undefined, harness: string): boolean {
  if (typeof command !== "string" || /[;&|\n]/.test(command.replace(QUOTED, ""))) return false;
  return new RegExp(String.raw`(?:^|[\s\\/])watchbill(?:\.cjs)?['"]? hook ${harness}(?: |$)`).test(command);
}

export function mcpCommand({ node, script, home }: Launcher): { command: string; args: string[] } {
  return { command: node, args: [script, "mcp", "--home", home] };
}

export function isMcpArguments(args: Json | undefined): boolean {
  return Array.isArray(args) && String(args[0]).endsWith(SCRIPT) && args[1] === "mcp";
}
