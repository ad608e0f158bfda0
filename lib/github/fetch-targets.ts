import type { Topic } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { within } from "@/lib/core/within";
import { type Entry, readingAfter, storeOutcomes } from "./cache";
import { type Credential, currentCredential } from "./credential";
import { readByGraphql } from "./graphql/read";
import { type Link, openLink } from "./link";
import { memoryOf } from "./memory";
import type { Reading } from "./model";
import { restClient } from "./rest/client";
import { readByRest } from "./rest/read";
import { noteContact, type Standing } from "./standing";
import type { Facts, Outcome, Target } from "./targets";

type Readings = Map<string, Reading<Facts>>;

/** What the store held when a read began. */
export interface Known {
  credential: Credential;
  standing: Standing;
  entries: ReadonlyMap<string, Entry>;
}

async function fetchAndStore(
  ctx: Runtime,
  known: Known,
  targets: Target[],
  timeoutMs: number,
): Promise<Readings> {
  const { credential, standing, entries } = known;
  const { lacking, pages } = memoryOf(ctx, credential);
  const link = openLink(ctx, credential, timeoutMs, standing);
  const outcomes = await (credential.token
    ? readByGraphql({ link, lacking, login: standing.login }, targets)
    : readByRest(restClient(link, pages), targets));

  const stored = await storeRead(ctx, link, outcomes, "github");
  return (
    stored ??
    new Map([...outcomes].map(([key, outcome]) => [key, readingAfter(entries.get(key), outcome, ctx.now())]))
  );
}

/** Null when the token has changed: a slow refusal of the old one must not be held against the new. */
export function storeRead<T>(
  ctx: Runtime,
  link: Link,
  outcomes: ReadonlyMap<string, Outcome<T>>,
  topic: Topic,
): Promise<Map<string, Reading<T>> | null> {
  const { credential } = link;
  return ctx.store.write(async (tx) => {
    if ((await currentCredential(ctx, tx)).reader !== credential.reader) return null;
    await noteContact(tx, ctx, credential, link);
    return storeOutcomes(tx, ctx, credential.reader, outcomes, topic);
  });
}

/** Joins the reads under way, and starts one for the other targets. Those unanswered in time are absent. */
export async function fetchTargets(
  ctx: Runtime,
  known: Known,
  targets: readonly Target[],
  timeoutMs: number,
): Promise<Readings> {
  const { flights } = memoryOf(ctx, known.credential);
  const joined = new Set(targets.flatMap(({ key }) => flights.get(key) ?? []));
  const own = targets.filter(({ key }) => !flights.has(key));
  // Whoever started a read may have allowed it longer.
  const waits = [...joined].map((flight) => within(timeoutMs, flight));
  if (own.length > 0) {
    const flight = fetchAndStore(ctx, known, own, timeoutMs).finally(() => {
      for (const { key } of own) flights.delete(key);
    });
    for (const { key } of own) flights.set(key, flight);
    waits.push(flight);
  }
  return new Map((await Promise.all(waits)).flatMap((readings) => [...(readings ?? [])]));
}
