import type { Runtime } from "@/lib/core/context";
import type { Reader } from "@/lib/db/types";
import { type Entry, entriesAt } from "../cache";
import { enterpriseHostOf } from "../endpoints";
import { type Known, storeRead } from "../fetch-targets";
import { openLink } from "../link";
import { memoryOf } from "../memory";
import type { Backlog } from "./model";
import { ISSUES_PER_PAGE, MAX_PAGES } from "./query";
import { readBacklog } from "./read";

const PREFIX = "backlog:";
/** GitHub allows each page ten seconds. */
const TIMEOUT_MS = MAX_PAGES * 10_000;

/** By repository. It never waits for GitHub. */
export async function cachedBacklogs(
  db: Reader,
  repos: readonly string[],
): Promise<Map<string, Entry<Backlog>>> {
  const entries = await entriesAt<Backlog>(
    db,
    repos.map((repo) => PREFIX + repo),
  );
  return new Map([...entries].map(([key, entry]) => [key.slice(PREFIX.length), entry]));
}

/** Three points for each page of issues, and one for the pull requests. */
export function backlogPoints(entry: Entry<Backlog> | undefined): number {
  const issues = entry?.reading.value?.issues.length ?? 0;
  return 1 + 3 * Math.max(1, Math.ceil(issues / ISSUES_PER_PAGE));
}

export async function fetchBacklog(
  ctx: Runtime,
  { credential, standing }: Omit<Known, "entries">,
  repo: string,
): Promise<void> {
  const link = openLink(ctx, credential, TIMEOUT_MS, standing);
  const asker = { link, lacking: memoryOf(ctx, credential).lacking, login: standing.login };
  const outcome = await readBacklog(asker, repo, enterpriseHostOf(ctx.env));
  await storeRead(ctx, link, new Map([[PREFIX + repo, outcome]]), "work");
}
