import type { Env } from "@/lib/core/context";
import { LOADERS } from "@/lib/harnesses/loading-registry";
import type { Reading, ReadingOrder } from "@/lib/hooks/protocol";
import { MEMORY_PREFIX } from "@/lib/loadmap/paths";
import { REAL_DISK } from "@/lib/loadmap/real-disk";
import { siteOf } from "@/lib/loadmap/site";
import { Survey } from "@/lib/loadmap/survey";
import { takeReport } from "@/lib/loadmap/take-report";
import { examineRequired } from "./required-file";

interface Start {
  dir: string;
  env: Env;
  harness: string;
  maxFolders: number;
}

/** What the hook reads on the agent's machine when a context begins. */
export function readAtStart(
  { dir, env, harness, maxFolders }: Start,
  { required, map, maxText }: ReadingOrder,
): Reading {
  const site = { ...siteOf(REAL_DISK, dir, env), maxFolders };
  const loader = LOADERS.get(harness);
  const survey = loader && new Survey(REAL_DISK, site, loader);
  const places = survey ?? { root: site.dir, memoryDir: null };
  const mayQuote = (name: string): boolean =>
    !name.startsWith(MEMORY_PREFIX) || Boolean(survey?.ownMemoryDir());
  return {
    files: required.map((name) => examineRequired(REAL_DISK, places, name, mayQuote(name) ? maxText : 0)),
    map: (map && takeReport(REAL_DISK, site, harness, required)) || undefined,
  };
}
