import { hash } from "node:crypto";
import { isAbsolute } from "node:path";
import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { isExcluded } from "@/lib/client/excluded";
import { localSettingsPath, readLocalSettings } from "@/lib/client/local-settings";
import { valueAt } from "@/lib/connect/edit/json-read";
import { removeValue } from "@/lib/connect/edit/json-write";
import { Workspace } from "@/lib/connect/edit/workspace";
import { addExclusion, requireUsableSettings } from "@/lib/connect/exclude";
import type { Context, Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { hasReplicas } from "@/lib/db/servers";
import { DOOMED_FIELDS, type Doomed } from "./purge/family";
import { copyTeamExclusions, setTeamExclusion } from "./team-exclusions";
import { type PrivacyView, privacySchema } from "./views";

const idOf = (folder: string): string => hash("sha256", folder).slice(0, 16);

export function excludedFolder({ env }: Runtime, id: string): string {
  const folder = readLocalSettings(env).settings.exclude.find((known) => idOf(known) === id);
  if (folder) return folder;
  throw new WatchbillError("not_found", "No excluded folder has that id. Take one from GET /privacy.");
}

/** By the rule that the collector and the hook go by. */
function insideOf({ env }: Runtime, folder: string): (dir: string | null) => boolean {
  const { settings } = readLocalSettings(env);
  const reading = { settings: { ...settings, exclude: [folder] }, faults: [], unusable: false };
  const known = new Map<string, boolean>();
  return (dir) => {
    if (!dir || !isAbsolute(dir)) return false;
    if (!known.has(dir)) known.set(dir, isExcluded(env, reading, dir));
    return known.get(dir) === true;
  };
}

/** The sessions of this machine that ran there. */
export async function sessionsIn(ctx: Runtime, folder: string): Promise<Doomed[]> {
  const inside = insideOf(ctx, folder);
  const sessions = await ctx.store.read.session.findMany({
    where: { seat: { host: ctx.host } },
    select: { ...DOOMED_FIELDS, cwd: true, checkoutDir: true },
  });
  return sessions.filter(({ cwd, checkoutDir }) => inside(cwd) || inside(checkoutDir));
}

/** A checkout's report holds its branch, its changed files and its agent rules. */
export function forgetCheckouts(ctx: Runtime, folder: string): Promise<void> {
  const { host } = ctx;
  const inside = insideOf(ctx, folder);
  return ctx.store.write(async (tx) => {
    for (const { dir } of await tx.checkout.findMany({ where: { host }, select: { dir: true } })) {
      if (inside(dir)) await tx.checkout.deleteMany({ where: { host, dir } });
    }
    for (const { dir } of await tx.loadReport.findMany({ where: { host }, select: { dir: true } })) {
      if (inside(dir)) await tx.loadReport.deleteMany({ where: { host, dir } });
    }
  });
}

export function listExcluded(ctx: Runtime): Promise<PrivacyView["excluded"]> {
  const folders = new Set(readLocalSettings(ctx.env).settings.exclude.filter((folder) => folder.trim()));
  return Promise.all(
    [...folders].map(async (folder) => ({
      id: idOf(folder),
      folder,
      sessions: (await sessionsIn(ctx, folder)).filter(({ role }) => role === "main").length,
    })),
  );
}

async function editSettings(
  ctx: Context,
  action: string,
  folder: string,
  edit: (files: Workspace) => void,
): Promise<Pick<PrivacyView, "excluded">> {
  await ctx.store.write(async (tx) => {
    const files = new Workspace();
    requireUsableSettings(ctx.env, files);
    // What went into this home's own settings, another replica could not take back.
    if (action !== "privacy.exclude" || !(await hasReplicas(tx))) edit(files);
    await setTeamExclusion(tx, folder, action === "privacy.exclude");
    await recordAudit(tx, ctx, action, folder);
    await recordChange(tx, ctx, "settings");
    files.write();
  });
  await copyTeamExclusions(ctx);
  return { excluded: await listExcluded(ctx) };
}

export const excludeFolder = defineOperation({
  name: "privacy.exclude",
  summary:
    "Have Watchbill do nothing in a folder, on the server's machine and on each that runs `collect`. What is archived from there stays.",
  allow: ["admin"],
  input: z.strictObject({
    folder: z
      .string()
      .trim()
      .max(4096)
      .refine(
        (folder) => (isAbsolute(folder) || /^~(?:$|[\\/])/.test(folder)) && !/\p{Cc}/u.test(folder),
        "Expected a whole path, such as /home/ada/clients or ~/clients.",
      ),
  }),
  output: privacySchema.pick({ excluded: true }),
  run: (ctx, { folder }) =>
    editSettings(ctx, "privacy.exclude", folder, (files) => addExclusion(ctx.env, files, folder)),
});

export const includeFolder = defineOperation({
  name: "privacy.include",
  summary: "Take a folder off the exclusions. Its purged sessions stay purged.",
  allow: ["admin"],
  input: z.strictObject({ id: z.string().min(1).max(100).describe("From GET /privacy. Never a path.") }),
  output: privacySchema.pick({ excluded: true }),
  run(ctx, { id }) {
    const folder = excludedFolder(ctx, id);
    return editSettings(ctx, "privacy.include", folder, (files) => {
      const draft = files.draft(localSettingsPath(ctx.env));
      const known = valueAt(draft, ["exclude"]);
      if (!Array.isArray(known)) return removeValue(draft, ["exclude"], folder);
      for (let at = known.length - 1; at >= 0; at--)
        if (known[at] === folder) removeValue(draft, ["exclude", at], folder);
    });
  },
});
