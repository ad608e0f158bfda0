import { existsSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { teamExclusionsPath } from "@/lib/client/local-settings";
import { statOf } from "@/lib/collector/files";
import { harnessHomes } from "@/lib/collector/homes";
import type { Offer } from "@/lib/collector/offers";
import type { Env } from "@/lib/core/context";
import { refreshRules, rulesPath } from "@/lib/privacy/rules/in-force";
import { collectorPath, keep, readKept } from "../kept";
import type { Call } from "../link";

const paths = z.array(z.string());
/** `given`: ever named by --watch. `untold`: named, and the server does not know yet. `watched`: the server's last word. */
const foldersSchema = z.object({ given: paths, untold: paths, watched: paths });

/** What the server has told this machine to do, kept on disk so that it holds through a restart without the server. */
export interface Setup {
  /** Only folders that this machine offers, whatever the server says, and none before the team's rules are known. */
  watched(): string[];
  /** For a server that may have been replaced. */
  forgetOffer(): void;
  fetch(call: Call): Promise<void>;
}

const union = (...lists: (readonly string[])[]): string[] => [...new Set(lists.flat())];

const foldersPath = (home: string): string => collectorPath(home, "folders.json");

/** As this machine's collector last knew them. */
export function keptWatches(home: string): string[] {
  const kept = readKept(foldersPath(home), foldersSchema);
  return kept ? union(kept.watched, kept.untold) : [];
}

/** `watch` is what this start was given. Like `serve --watch`, it holds until an admin stops it. */
export function openSetup(env: Env, home: string, watch: readonly string[]): Setup {
  const path = foldersPath(home);
  const kept = readKept(path, foldersSchema) ?? { given: [], untold: [], watched: [] };
  let folders = { ...kept, given: union(kept.given, watch), untold: union(kept.untold, watch) };
  keep(path, folders);
  const homes = harnessHomes(env);
  const allowed = union(
    homes.map((one) => one.path),
    folders.given,
  );
  let hasRules = existsSync(rulesPath(home)) && existsSync(teamExclusionsPath(home));
  let lastOffer: Offer | null = null;

  const isWatched = (one: string): boolean => folders.watched.includes(one) || folders.untold.includes(one);

  function offer(): Offer {
    const present = allowed.filter((one) => isWatched(one) || statOf(one)?.isDirectory());
    return present.map((one) => ({
      path: one,
      label: homes.find((known) => known.path === one)?.harness.label ?? (basename(one).slice(0, 100) || one),
    }));
  }

  return {
    watched: () => (hasRules ? allowed.filter(isWatched) : []),
    forgetOffer() {
      lastOffer = null;
    },
    async fetch(call) {
      const { rules, exclude } = await call("privacy", {});
      keep(rulesPath(home), rules);
      keep(teamExclusionsPath(home), exclude);
      await refreshRules(home);
      hasRules = true;
      const offered = offer();
      if (!isDeepStrictEqual(offered, lastOffer)) await call("offer", { offered, watch: folders.untold });
      lastOffer = offered;
      folders = { ...folders, untold: [], watched: (await call("folders", {})).watched };
      keep(path, folders);
    },
  };
}
