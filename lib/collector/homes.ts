import { resolve } from "node:path";
import type { Env } from "@/lib/core/context";
import { userHome } from "@/lib/core/home";
import { HARNESSES } from "@/lib/harnesses/registry";
import type { Harness } from "@/lib/harnesses/types";

export interface HarnessHome {
  harness: Harness;
  path: string;
}

/** Where each harness keeps its files, whether or not it is installed. A setting may add to the usual place. */
export function harnessHomes(env: Env): HarnessHome[] {
  return HARNESSES.flatMap((harness) => {
    const paths = [env, {}].map((settings) => resolve(harness.homeFolder(settings, userHome(env))));
    return [...new Set(paths)].map((path) => ({ harness, path }));
  });
}
