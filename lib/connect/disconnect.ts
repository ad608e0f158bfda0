import { credentialsPath } from "@/lib/client/credentials";
import type { Env } from "@/lib/core/context";
import { Workspace } from "./edit/workspace";
import { beforeWriting, type Outcome } from "./outcome";
import { releaseFolders, removeEmptyFolders, removeParts } from "./parts";
import { readRecords, samePlace, writeRecords } from "./records";
import { otherServer, tellOtherServer, tellOwnStore } from "./server";
import { placeFor, siteAt } from "./site";

export interface DisconnectOptions {
  project?: boolean;
  dryRun?: boolean;
}

export async function disconnect(
  env: Env,
  cwd: string,
  name: string,
  options: DisconnectOptions,
): Promise<Outcome> {
  const { dryRun = false } = options;
  const files = new Workspace();
  const notes: string[] = [];
  const { site, records } = await beforeWriting(async () => {
    const site = siteAt(env, await placeFor(env, name, cwd, options.project ?? false), files);
    const records = readRecords(files, site.launcher.home);
    const record = records.connections.find((known) => samePlace(known, site));
    const server = otherServer({ ...env, WATCHBILL_URL: undefined, WATCHBILL_TOKEN: undefined }, records);
    await removeParts(site, records);
    if (server && !records.connections.some((known) => known.server)) files.delete(credentialsPath(env));
    files.check();

    if (record?.watches) notes.push(`The watch on ${site.folder} ends. What was archived stays.`);
    if (dryRun || (!record && files.diffs().length === 0)) return { site, records };
    const report = { harness: site.harness, project: site.project, installed: false };
    if (server) notes.push(...(await tellOtherServer(server, report)));
    else await tellOwnStore(env, report, record?.watches ? site.folder : null);
    return { site, records };
  });

  const { harness, folder, project } = site;
  for (const other of records.connections.filter((known) => known.harness === harness)) {
    notes.push(
      other.project
        ? `${other.project} is still connected. To undo that, run this there with --project.`
        : `The whole machine is still connected, in ${other.folder}. To undo that, leave out --project.`,
    );
  }
  const diffs = files.diffs();
  if (!dryRun) {
    const released = releaseFolders(records);
    writeRecords(files, site.launcher.home, records);
    files.write();
    removeEmptyFolders(released);
  }
  return { harness, folder, project, dryRun, files: diffs, notes, steps: [] };
}
