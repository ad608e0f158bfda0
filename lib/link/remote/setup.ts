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
/** `told`: the machine's own choice, as that server last heard it. `watched`: the server's last word. */
const foldersSchema = z.object({ server: z.string(), told: paths, watched: paths });

/** What the server has told this machine to do, kept on disk so that it holds through a restart without the server. */
export interface Setup {
  /** Only folders that this machine offers, whatever the server says, and none before the team's rules are known. */
  watched(): string[];
  /** For a server that may have been replaced. */
  forgetOffer(): void;
  fetch(call: Call): Promise<void>;
}

/** Only a change in `watch` is passed on, so that what an admin has switched on or off stays so after a restart. */
export function openSetup(env: Env, home: string, server: string, watch: readonly string[]): Setup {
  const path = collectorPath(home, "folders.json");
  const kept = readKept(path, foldersSchema);
  let folders = kept?.server === server ? kept : { server, told: [], watched: [] };
  const homes = harnessHomes(env);
  const allowed = [...new Set([...homes.map((one) => one.path), ...watch])];
  let hasRules = existsSync(rulesPath(home)) && existsSync(teamExclusionsPath(home));
  let lastOffer: Offer | null = null;

  const added = (): string[] => watch.filter((one) => !folders.told.includes(one));
  const removed = (): string[] => folders.told.filter((one) => !watch.includes(one));
  const isWatched = (one: string): boolean =>
    added().includes(one) || (folders.watched.includes(one) && !removed().includes(one));

  function offer(): Offer {
    const present = allowed.filter((one) => watch.includes(one) || statOf(one)?.isDirectory());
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
      if (!isDeepStrictEqual(offered, lastOffer))
        await call("offer", { offered, watch: added(), unwatch: removed() });
      lastOffer = offered;
      folders = { server, told: [...watch], watched: (await call("folders", {})).watched };
      keep(path, folders);
    },
  };
}
