import { messageOf } from "@/lib/core/errors";
import { PACKAGE_ROOT } from "@/lib/core/package-root";
import { nodeObjection } from "@/scripts/launch/node-version.mjs";

/** How the driver says that npm skipped its install script, or ran it under another version of Node. */
const DRIVER_FAULT = /Could not locate the bindings file|NODE_MODULE_VERSION|did not self-register/;

/** npm only warns of a Node that is too old, and what fails later does not name the cause. */
export function requireSupportedNode(): void {
  const objection = nodeObjection(process.versions.node);
  if (objection) throw new Error(objection);
}

function isDriverFault(error: unknown): boolean {
  return error instanceof Error && (DRIVER_FAULT.test(error.message) || isDriverFault(error.cause));
}

export function explainFailure(error: unknown): string {
  if (!isDriverFault(error)) return messageOf(error);
  const remedy = `Run \`npm rebuild better-sqlite3 --ignore-scripts=false\` in ${PACKAGE_ROOT}.`;
  return `The SQLite driver is not installed for this Node, ${process.version}. ${remedy}`;
}
