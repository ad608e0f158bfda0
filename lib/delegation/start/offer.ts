import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { readLocalSettings } from "@/lib/client/local-settings";
import type { Context, Env } from "@/lib/core/context";
import type { Reader } from "@/lib/db/types";
import { STARTERS } from "@/lib/harnesses/start-registry";
import { readSetting, writeSetting } from "@/lib/settings/store";

export const offerSchema = z.object({
  harnesses: z.array(z.string().regex(/^[\w-]{1,40}$/)).max(50),
  limit: z.number(),
});
/** What a machine will start, and how many at once. */
export type StartOffer = z.infer<typeof offerSchema>;

const keyOf = (host: string): string => `starts:${host}`;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A relative entry of PATH would find a file of the checkout's, and a Windows batch file would need a shell. */
export function findProgram(env: Env, name: string): string | undefined {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(/* turbopackIgnore: true */ folder, file)).find(isProgram);
}

/** Null unless this machine's owner has enabled it. */
export function currentOffer(env: Env): StartOffer | null {
  const { settings, unusable } = readLocalSettings(env);
  if (!settings.startAgents || unusable) return null;
  const harnesses = [...STARTERS].flatMap(([id, { program }]) => (findProgram(env, program) ? [id] : []));
  return { harnesses, limit: settings.maxStartedAgents };
}

export function readStartOffer(db: Reader, host: string): Promise<StartOffer | null> {
  return readSetting(db, keyOf(host), offerSchema);
}

export async function reportOffer(ctx: Context, offer: StartOffer | null): Promise<void> {
  if (isDeepStrictEqual(offer, await readStartOffer(ctx.store.read, ctx.host))) return;
  const key = keyOf(ctx.host);
  await ctx.store.write(async (tx) => {
    await (offer ? writeSetting(tx, key, offer) : tx.setting.deleteMany({ where: { key } }));
    await recordAudit(
      tx,
      ctx,
      offer ? "starts.enable" : "starts.disable",
      ctx.host,
      offer?.harnesses.join(", "),
    );
    await recordChange(tx, ctx, "settings");
  });
}
