import { lstatSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";

const { WATCHBILL_TEST_PROGRAM: program, WATCHBILL_TEST_NODE: node, PATH = "" } = process.env;
if (!program || !node) throw new Error("Run these with `npm run test:package`.");

// The command's first line finds Node on the PATH, where nothing may lead to the checkout.
const others = PATH.split(delimiter).filter((folder) => !folder.includes("node_modules"));
process.env.PATH = [dirname(node), ...others].join(delimiter);

/** npm's link to the command. */
export const PROGRAM = program;
export const NODE = realpathSync(node);
export const INSTALLED = resolve(realpathSync(program), "..", "..", "..");

/** Everything in the installed folder, with the time of its last change. */
export function installedFiles() {
  return readdirSync(INSTALLED, { recursive: true, encoding: "utf8" }).map((name) => {
    const stats = lstatSync(join(INSTALLED, name));
    return { name, isFile: stats.isFile(), changedAt: stats.mtimeMs };
  });
}
