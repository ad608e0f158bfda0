import type { Runtime } from "@/lib/core/context";
import type { Reader } from "@/lib/db/types";
import { type Entry, entryOf } from "./cache";
import { type Known, storeRead } from "./fetch-targets";
import { readByGraphql } from "./graphql/read";
import { openLink } from "./link";
import { memoryOf } from "./memory";
import type { RefFacts } from "./model";
import { PATIENT_MS } from "./prompt-read";
import { parseRef } from "./refs";
import { type Facts, refTarget } from "./targets";

/** A ref's state, review and CI. Without what it closes and what blocks it, a read costs a seventeenth as much. */
export type Glance = Pick<
  RefFacts,
  "ref" | "type" | "title" | "url" | "state" | "review" | "mergeable" | "ci"
>;

export const GLANCE_POINTS = 0.08;

const PREFIX = "glance:";
const LEFT_OUT = ["closingIssuesReferences", "blockedBy"];
const WANTED_WITHIN_MS = 24 * 60 * 60_000;

function glanceOf({ ref, type, title, url, state, review, mergeable, ci }: RefFacts): Glance {
  return { ref, type, title, url, state, review, mergeable, ci };
}

function narrowed(facts: Facts | null): Glance | null {
  return facts && "state" in facts ? glanceOf(facts) : null;
}

/** By ref, all that were asked for lately. It never waits for GitHub. */
export async function cachedGlances(db: Reader, now: Date): Promise<Map<string, Entry<Glance>>> {
  const rows = await db.githubCache.findMany({
    where: { key: { startsWith: PREFIX }, checkedAt: { gt: new Date(now.getTime() - WANTED_WITHIN_MS) } },
  });
  return new Map(rows.map((row) => [row.key.slice(PREFIX.length), entryOf<Glance>(row)]));
}

export async function fetchGlances(
  ctx: Runtime,
  { credential, standing }: Omit<Known, "entries">,
  refs: readonly string[],
): Promise<void> {
  const targets = refs
    .flatMap((ref) => parseRef(ref, null) ?? [])
    .map(({ repo, number }) => refTarget(repo, number));
  if (targets.length === 0) return;
  const memory = memoryOf(ctx, credential);
  const link = openLink(ctx, credential, PATIENT_MS, standing);
  const lacking = new Set([...memory.lacking, ...LEFT_OUT]);
  const outcomes = await readByGraphql({ link, lacking, login: standing.login }, targets);
  for (const field of lacking) if (!LEFT_OUT.includes(field)) memory.lacking.add(field);
  const glances = [...outcomes].map(
    ([key, { value, failure }]) => [PREFIX + key, { value: narrowed(value), failure }] as const,
  );
  await storeRead(ctx, link, new Map(glances), "work");
}
