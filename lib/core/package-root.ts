import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** This file and the CLI's bundle in dist/cli both sit two folders deep. Not for code that Next bundles. */
export const PACKAGE_ROOT = resolve(dirname(fileURLToPath(import.meta.url)), "..", "..");
