import { isAbsolute } from "node:path";
import { isExcluded } from "@/lib/client/excluded";
import { readLocalSettings } from "@/lib/client/local-settings";
import { locateCheckout } from "@/lib/collector/checkout";
import { fileAt, statOf } from "@/lib/collector/files";
import { isInside } from "@/lib/collector/listing";
import { readOpening } from "@/lib/collector/opening";
import type { Env } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { userHome } from "@/lib/core/home";
import { findHarness } from "@/lib/harnesses/registry";
import type { GiverFacts } from "@/lib/link/server/starts";

/** Where the giver's transcript on this machine says that it began. */
async function folderOnRecord(env: Env, giver: GiverFacts): Promise<string | null> {
  const harness = findHarness(giver.harness ?? "");
  if (!harness) return null;
  const roots = [harness.homeFolder(env, userHome(env)), ...giver.watched];
  const own = giver.transcripts.find((path) => roots.some((root) => isInside(path, root)) && fileAt(path));
  return own ? ((await readOpening(own, harness))?.cwd ?? null) : null;
}

async function isSameRepository(dir: string, known: string | null): Promise<boolean> {
  if (dir === known) return true;
  const repository = known && (await locateCheckout(known))?.mainDir;
  return Boolean(repository) && repository === (await locateCheckout(dir))?.mainDir;
}

/** The giver's checkout. A seat's token can report any folder as its session's, so that alone is not believed. */
export async function folderToStartIn(env: Env, dir: string | null, giver: GiverFacts): Promise<string> {
  const refusal = (why: string): Error => new WatchbillError("conflict", `${giver.name}'s checkout ${why}.`);
  if (!dir || !isAbsolute(dir) || !statOf(dir)?.isDirectory()) throw refusal("is gone");
  if (isExcluded(env, readLocalSettings(env), dir)) throw refusal("is excluded in settings.json");
  const known =
    (await isSameRepository(dir, giver.dir)) ||
    (await isSameRepository(dir, await folderOnRecord(env, giver)));
  if (!known) throw refusal("is neither its seat's folder nor the one in its transcript");
  return dir;
}
