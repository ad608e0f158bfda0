import { realpathSync } from "node:fs";
import { isEnrolled } from "@/lib/client/credentials";
import { locateCheckout } from "@/lib/collector/checkout";
import { isInside } from "@/lib/collector/listing";
import type { Env } from "@/lib/core/context";
import { parseInput } from "@/lib/core/parse-input";
import { keptWatches } from "@/lib/link/remote/setup";
import type { InstallationReport } from "@/lib/seats/installations";
import { checkoutNameSchema } from "@/lib/seats/name-checkout";
import { Workspace } from "./edit/workspace";
import { addExclusions, requireUsableSettings } from "./exclude";
import { launcherWarnings } from "./lasting-paths";
import type { Site } from "./model";
import { beforeWriting, type Outcome } from "./outcome";
import { installParts, releaseFolders, removeEmptyFolders, removeParts } from "./parts";
import { type Records, readRecords, writeRecords } from "./records";
import { keepCredentials, otherServer, tellOtherServer, tellOwnStore } from "./server";
import { connectorOf, isConnected, placeFor, siteAt } from "./site";

export interface ConnectOptions {
  project?: boolean;
  seat?: string;
  exclude?: string[];
  dryRun?: boolean;
}

async function seatAt(cwd: string, name: string): Promise<InstallationReport["seat"]> {
  const checkout = await locateCheckout(cwd);
  const [dir, mainDir] = [checkout?.root ?? realpathSync(cwd), checkout?.mainDir];
  return parseInput(checkoutNameSchema, { name, dir, mainDir, remoteUrl: checkout?.remoteUrl ?? undefined });
}

/** A harness would run the machine's hooks and a project's both, so only the machine's are kept. */
async function widestSite(asked: Site, records: Records, notes: string[]): Promise<Site> {
  const machine = { ...asked, project: null };
  if (asked.project && !isConnected(machine)) return asked;
  if (asked.project) notes.push("The whole machine is connected, which covers this repository.");
  for (const { harness, folder, project } of records.connections) {
    if (harness !== asked.harness || folder !== asked.folder || !project) continue;
    await removeParts({ ...asked, project }, records);
    notes.push(`The machine's connection takes the place of the one in ${project}.`);
  }
  return machine;
}

const HOOKS_UPLOAD = "The hooks upload the transcripts of the sessions that they run in.";

/** Earlier transcripts leave a machine only when somebody chooses that, so there `connect` starts no watch. */
function watchNote({ env, project, folder, launcher }: Site, elsewhere: boolean): string {
  const watched = `Watchbill reads and archives the transcripts in ${folder}, earlier ones too, outside excluded folders.`;
  if (!project && !elsewhere) return watched;
  if (project || !isEnrolled(env)) return `${HOOKS_UPLOAD} No folder is watched for this.`;
  if (keptWatches(launcher.home).some((root) => isInside(folder, root))) return watched;
  return `${HOOKS_UPLOAD} For sub-agents, turns under way and earlier sessions too, start the collector with \`--watch ${folder}\`, or have an admin switch that on under Settings, Sources.`;
}

export async function connect(
  env: Env,
  cwd: string,
  name: string,
  options: ConnectOptions,
): Promise<Outcome> {
  const { dryRun = false } = options;
  const files = new Workspace();
  const notes: string[] = [];
  const { site, records, server, steps } = await beforeWriting(async () => {
    const asked = siteAt(env, await placeFor(env, name, cwd, options.project ?? false), files);
    const seat = options.seat === undefined ? undefined : await seatAt(cwd, options.seat);
    notes.push(...requireUsableSettings(env, files));
    const records = readRecords(files, asked.launcher.home);
    const server = otherServer(env, records);
    const site = await widestSite(asked, records, notes);
    const record = await installParts(site, records);
    notes.push(...addExclusions(env, files, cwd, options.exclude ?? []), watchNote(site, server !== null));
    const { obstacles, note, projectNote } = connectorOf(site.harness);
    if (note) notes.push(note);
    if (site.project && projectNote) notes.push(projectNote);
    notes.push(...launcherWarnings(site.launcher.script));
    const steps = obstacles(site);
    files.check();

    const report = { harness: site.harness, project: site.project, installed: true, seat };
    record.server = server?.url ?? null;
    if (dryRun) notes.push(...(seat ? [`This checkout's seat would be ${seat.name}.`] : []));
    else if (server) notes.push(...(await tellOtherServer(server, report)));
    else {
      const told = await tellOwnStore(env, report, site.project ? null : site.folder);
      record.watches ||= told.watchChanged;
      notes.push(...told.notes);
    }
    return { site, records, server, steps };
  });

  const diffs = files.diffs();
  if (!dryRun) {
    const released = releaseFolders(records);
    writeRecords(files, site.launcher.home, records);
    files.write();
    removeEmptyFolders(released);
  }
  if (server) diffs.push(...keepCredentials(env, server, !dryRun));
  const { harness, folder, project } = site;
  return { harness, folder, project, dryRun, files: diffs, notes, steps };
}
