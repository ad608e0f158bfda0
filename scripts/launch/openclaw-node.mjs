import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT, run, say } from "./run.mjs";

const VARIABLE = "WATCHBILL_TEST_OPENCLAW_NODE";
/** Inside the checkout, which the tests' isolation keeps in view. */
const PREFIX = join(ROOT, "tests", "harness", "node_modules", ".openclaw-node");

/**
 * @param {string} program
 * @returns {boolean}
 */
function runsOpenclaw(program) {
  const printed = spawnSync(program, ["--version"], { encoding: "utf8" }).stdout ?? "";
  const [major = 0, minor = 0] = printed.slice(1).split(".").map(Number);
  return (major === 24 && minor >= 16) || (major === 26 && minor >= 1) || major > 26;
}

/** @returns {{node: string} | {refusal: string}} */
function find() {
  if (runsOpenclaw(process.execPath)) return { node: process.execPath };
  const named = process.env[VARIABLE];
  if (named)
    return runsOpenclaw(resolve(named)) ? { node: resolve(named) } : { refusal: `${VARIABLE} names none` };

  const node = join(PREFIX, "bin", "node");
  if (runsOpenclaw(node)) return { node };
  if (spawnSync("micromamba", ["--version"]).status !== 0)
    return { refusal: `neither ${VARIABLE} nor micromamba is there to supply one` };
  say("Node for OpenClaw: installing from conda-forge");
  rmSync(PREFIX, { recursive: true, force: true });
  run("micromamba", [
    "create",
    "-y",
    "-q",
    "-p",
    PREFIX,
    "--override-channels",
    "-c",
    "conda-forge",
    "nodejs=24",
  ]);
  return runsOpenclaw(node) ? { node } : { refusal: "micromamba could not install one" };
}

/** @returns {Record<string, string>} The variable that tells the tests which Node runs OpenClaw, or why none does. */
export function openclawNode() {
  const found = find();
  if ("node" in found) return { [VARIABLE]: found.node };
  const reason = `OpenClaw needs Node 24.16+ or 26.1+, and ${found.refusal}`;
  say(`SKIPPED: ${reason}.`);
  return { WATCHBILL_TEST_OPENCLAW_SKIPPED: reason };
}
