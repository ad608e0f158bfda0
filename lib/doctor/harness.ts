import { existsSync } from "node:fs";
import { harnessHomes } from "@/lib/collector/homes";
import { Workspace } from "@/lib/connect/edit/workspace";
import type { Part, Place, Site } from "@/lib/connect/model";
import { type Records, samePlace } from "@/lib/connect/records";
import { connectorOf, isConnected, machinePlace, placeFor, siteAt } from "@/lib/connect/site";
import type { Env } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import { CONNECTORS } from "@/lib/harnesses/connect-registry";
import { type Finding, failed, ok } from "./finding";

const MEND = "Mend the file, then run `watchbill doctor` again.";

function connectFix({ harness, project }: Place): string {
  return `Run \`watchbill connect ${harness}${project ? ` --project\` in ${project}` : "`"}.`;
}

/** A part is current when installing it would change nothing. */
function checkPart(site: Site, check: string, part: Part): Finding | null {
  const draft = site.files.scratch(part.path);
  part.install(draft);
  const faulty = (isStale: boolean): string =>
    [
      ...new Set(draft.changes.filter(({ removed }) => Boolean(removed) === isStale).map(({ at }) => at)),
    ].join(", ");
  const faults = [
    faulty(false) && `lacks ${faulty(false)}`,
    faulty(true) && `is out of date in ${faulty(true)}`,
  ];
  const fault = faults.filter(Boolean).join(", and ");
  return fault ? failed(check, `${part.path} ${fault}.`, connectFix(site)) : null;
}

function checkSite(site: Site): Finding[] {
  const connector = connectorOf(site.harness);
  const parts = connector.parts(site);
  const obstacles = connector.obstacles(site);
  return [...new Set(parts.map(({ name }) => name))].flatMap((name) => {
    const check = `${site.harness} ${name}`;
    const own = parts.filter((part) => part.name === name);
    const found = [
      ...own.flatMap((part) => checkPart(site, check, part) ?? []),
      ...obstacles.flatMap(({ subject, ...obstacle }) => (subject === name ? { check, ...obstacle } : [])),
    ];
    const sound = own[0]?.whenSound ?? `Current, in ${own.map(({ path }) => path).join(" and ")}.`;
    return found.length > 0 ? found : ok(check, sound);
  });
}

/** The machine's connection and this repository's. Empty when the harness has neither, and never had. */
export async function checkHarness(
  env: Env,
  cwd: string,
  harness: string,
  records: Records,
): Promise<Finding[]> {
  const project = await placeFor(env, harness, cwd, true).catch(() => []);
  const found = [machinePlace(env, harness), project].flat().map((place) => {
    const site = siteAt(env, place, new Workspace());
    try {
      if (isConnected(site)) return checkSite(site);
      const expected = records.connections.some((record) => samePlace(record, place));
      return expected
        ? [failed(`${harness} hooks`, "They were installed, and are gone.", connectFix(place))]
        : [];
    } catch (error) {
      return [failed(`${harness} settings`, messageOf(error), MEND)];
    }
  });
  return found.flat();
}

/** Leaving one harness unconnected may be meant. Leaving all is the fault that `doctor` was run to find. */
export function unconnected(env: Env, harnesses: readonly string[], noneIs: boolean): Finding[] {
  const places = harnesses.map((harness) => machinePlace(env, harness));
  const inUse = places.filter(({ folder }) => existsSync(folder));
  return (noneIs && inUse.length === 0 ? places : inUse).map((place) => ({
    check: `${place.harness} hooks`,
    state: noneIs ? "failed" : "warning",
    detail: "Not connected, on this machine or in this repository.",
    fix: connectFix(place),
  }));
}

/** The harnesses on this machine that there is nothing to connect for. */
export function watchedOnly(env: Env): Finding[] {
  return harnessHomes(env)
    .filter(({ harness, path }) => !CONNECTORS.has(harness.id) && existsSync(path))
    .map(({ harness, path }) =>
      ok(
        `${harness.id} transcripts`,
        `Read while ${path} is watched. Watchbill has no hooks for ${harness.label}, so no brief follows a compaction.`,
      ),
    );
}
