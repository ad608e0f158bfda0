import { isAbsolute } from "node:path";
import { isExcluded } from "@/lib/client/excluded";
import { readLocalSettings } from "@/lib/client/local-settings";
import { locateCheckout } from "@/lib/collector/checkout";
import { fileAt, statOf } from "@/lib/collector/files";
import { watchedPaths } from "@/lib/collector/folders";
import { isInside } from "@/lib/collector/listing";
import { readOpening } from "@/lib/collector/opening";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { userHome } from "@/lib/core/home";
import { findHarness } from "@/lib/harnesses/registry";
import { checkoutOf, type Giver } from "../giver";

/** Where the giver's transcript on this machine says that it began. */
async function folderOnRecord(ctx: Context, { session }: Giver): Promise<string | null> {
  const harness = session && findHarness(session.harness);
  if (!harness) return null;
  const roots = [harness.homeFolder(ctx.env, userHome(ctx.env)), ...(await watchedPaths(ctx))];
  const sources = await ctx.store.read.source.findMany({ where: { sessionId: session.id } });
  const own = sources
    .map(({ path }) => path)
    .find((path) => path && roots.some((root) => isInside(path, root)) && fileAt(path));
  return own ? ((await readOpening(own, harness))?.cwd ?? null) : null;
}

async function isSameRepository(dir: string, known: string | null): Promise<boolean> {
  if (dir === known) return true;
  const repository = known && (await locateCheckout(known))?.mainDir;
  return Boolean(repository) && repository === (await locateCheckout(dir))?.mainDir;
}

/** The giver's checkout. A seat's token can report any folder as its session's, so that alone is not believed. */
export async function folderToStartIn(ctx: Context, giver: Giver): Promise<string> {
  const refusal = (why: string): Error =>
    new WatchbillError("conflict", `${giver.seat.name}'s checkout ${why}.`);
  const dir = checkoutOf(giver);
  if (!dir || !isAbsolute(dir) || !statOf(dir)?.isDirectory()) throw refusal("is gone");
  if (isExcluded(ctx.env, readLocalSettings(ctx.env), dir)) throw refusal("is excluded in settings.json");
  const known =
    (await isSameRepository(dir, giver.seat.dir)) ||
    (await isSameRepository(dir, await folderOnRecord(ctx, giver)));
  if (!known) throw refusal("is neither its seat's folder nor the one in its transcript");
  return dir;
}
