import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { join } from "node:path";
import { ROOT, run, say } from "./run.mjs";

const NAMESPACES = ["--net", "--mount", "--ipc", "--pid", "--fork", "--kill-child", "--mount-proc"];
const MANAGED_SETTINGS = ["/etc/claude-code", "/etc/codex"];
/** What only changes how the test runner prints, which browser it uses, and where the server runs. */
const PASSED_ON = ["CI", "NO_COLOR", "TERM", "WATCHBILL_TEST_CHROMIUM", "WATCHBILL_TEST_REMOTE"];

/** @returns {string[]} Where the agents of whoever runs the tests keep their sockets, settings and logins. */
function foldersToHide() {
  const homes = [homedir(), userInfo().homedir].filter((home) => home !== "/");
  return [...new Set(["/tmp", "/run/user", ...homes, ...MANAGED_SETTINGS])];
}

/** @returns {string[]} Arguments of `env`. */
function emptyEnvironment() {
  const kept = PASSED_ON.filter((name) => process.env[name]).map((name) => `${name}=${process.env[name]}`);
  return ["-i", "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "HOME=/nonexistent", ...kept];
}

/**
 * @param {string} otherNode
 * @returns {{command: string[]} | {refusal: string}} What to put before a command, or why nothing works.
 */
function findNamespaces(otherNode) {
  if (process.platform !== "linux") return { refusal: "only Linux has them" };
  const script = join(ROOT, "scripts", "launch", "isolate.sh");
  const setUp = ["sh", script, realpathSync(ROOT), process.execPath, otherNode, ...foldersToHide(), "--"];
  const asRoot = process.getuid?.() === 0 ? [[]] : [];
  let refusal = "";
  for (const user of [...asRoot, ["--user", "--map-root-user"]]) {
    const command = ["unshare", ...user, ...NAMESPACES, ...setUp];
    const trial = spawnSync("env", [...emptyEnvironment(), ...command, "true"], { encoding: "utf8" });
    if (trial.status === 0) return { command };
    refusal = trial.error?.message ?? trial.stderr.trim();
  }
  return { refusal };
}

/**
 * Runs Node with an empty environment and, where it can, with no network but loopback and no other process in view.
 * @param {string[]} args
 * @param {Record<string, string>} [settings] Added to that environment.
 * @returns {boolean}
 */
export function runIsolated(args, settings = {}) {
  const found = findNamespaces(settings.WATCHBILL_TEST_OPENCLAW_NODE ?? process.execPath);
  const variables = [...emptyEnvironment(), ...Object.entries(settings).map((pair) => pair.join("="))];
  if ("refusal" in found) {
    say(`Isolation: NO NAMESPACES (${found.refusal}).`);
    say("The agents get an empty environment, a scratch HOME and a dummy key, but can reach the network.");
    return run("env", [...variables, process.execPath, ...args]);
  }
  say("Isolation: network, process and mount namespaces, with a private /tmp");
  const inside = ["WATCHBILL_TEST_NAMESPACES=1", ...found.command];
  return run("env", [...variables, ...inside, process.execPath, ...args]);
}
