import { resolve } from "node:path";
import type { Env } from "@/lib/core/context";
import { userHome } from "@/lib/core/home";
import type { Disk } from "./disk";
import type { Site } from "./survey";

const MAX_FOLDERS = 120_000;

/** A harness sees its working folder with links resolved, and names its memory folder after that. */
export function siteOf(disk: Disk, dir: string, env: Env): Site {
  return {
    dir: disk.realPath(resolve(dir)),
    userHome: resolve(userHome(env)),
    env,
    // A process that was told to keep away from the real one does so for every runtime that it opens.
    systemRoot: env.WATCHBILL_SYSTEM_ROOT || process.env.WATCHBILL_SYSTEM_ROOT || "/",
    platform: process.platform,
    maxFolders: MAX_FOLDERS,
  };
}
