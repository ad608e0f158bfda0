import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** This file and the CLI's bundle in dist/cli both sit two folders deep. Not for code that Next bundles. */
export const PACKAGE_ROOT = resolve(dirname(fileURLToPath(import.meta.url)), "..", "..");

/** The built pages, with the part of Next that serves them. */
export const PAGES_FOLDER = join(PACKAGE_ROOT, "dist", "pages");

/** An installed copy has no source, and so nothing to build from. */
export function isCheckout(): boolean {
  return existsSync(join(PACKAGE_ROOT, "next.config.ts"));
}

/** What to do when a built file is missing. */
export function rebuildAdvice(): string {
  return isCheckout() ? `Run \`npm run build\` in ${PACKAGE_ROOT}.` : "Install Watchbill again.";
}
