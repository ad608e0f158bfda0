import { accessSync, constants, statSync } from "node:fs";
import { WatchbillError } from "@/lib/core/errors";
import { whyUnreadable } from "./files";

function objectionTo(path: string): string | null {
  try {
    if (!statSync(path).isDirectory()) return "It is not a folder. For one file, use `watchbill import`.";
    accessSync(path, constants.R_OK);
    return null;
  } catch (error) {
    return `${whyUnreadable(error)} Name a harness's home or a folder of transcripts.`;
  }
}

export function requireWatchable(paths: readonly string[]): void {
  for (const path of paths) {
    const objection = objectionTo(path);
    if (objection) throw new WatchbillError("invalid_input", `Cannot watch "${path}". ${objection}`);
  }
}
