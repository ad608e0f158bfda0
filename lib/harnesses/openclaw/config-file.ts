import { join, resolve } from "node:path";
import type { Env } from "@/lib/core/context";
import { userHome } from "@/lib/core/home";

/** The key by which its settings take in other files. */
export const INCLUDE = "$include";

/** `folder` is OpenClaw's own. */
export function configFile({ env, folder }: { env: Env; folder: string }): string {
  const named = env.OPENCLAW_CONFIG_PATH?.trim().replace(/^~(?=[\\/])/, () => userHome(env));
  return named ? resolve(named) : join(folder, "openclaw.json");
}
