import type { Runtime } from "@/lib/core/context";
import { cachedBacklogs } from "@/lib/github/backlog/fetch";
import type { Backlog } from "@/lib/github/backlog/model";
import { type Entry, entriesAt } from "@/lib/github/cache";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import { cachedGlances, type Glance } from "@/lib/github/glance";
import type { Reading, RefFacts } from "@/lib/github/model";
import { couldExist } from "@/lib/github/targets";
import { targetOf } from "@/lib/lanes/github";
import { type Knowledge, knowledgeOf } from "./knowledge";
import { type Lane, lanesOf } from "./lanes";
import { readTeam, type Team } from "./team";

export interface Survey extends Team {
  lanes: Lane[];
  known: Knowledge;
  backlogs: Map<string, Entry<Backlog>>;
  glances: Map<string, Entry<Glance>>;
}

function readingsOf<T>(entries: ReadonlyMap<string, Entry<T>>): Map<string, Reading<T>> {
  return new Map([...entries].map(([key, { reading }]) => [key, reading]));
}

/** The team's work, from the store and the cache alone. */
export async function surveyWork(ctx: Runtime): Promise<Survey> {
  const db = ctx.store.read;
  const team = await readTeam(db, ctx.now());
  const targets = team.stakes.flatMap(({ lane }) => targetOf(lane) ?? []).filter(couldExist);
  const [backlogs, glances, entries] = await Promise.all([
    cachedBacklogs(db, team.repos),
    cachedGlances(db, ctx.now()),
    entriesAt<RefFacts>(db, [...new Set(targets.map(({ key }) => key))]),
  ]);
  const readings = readingsOf(entries);
  const known = knowledgeOf(readingsOf(backlogs), [...readings, ...readingsOf(glances)]);
  const lanes = lanesOf(team.stakes, { known, readings, enterpriseHost: enterpriseHostOf(ctx.env) });
  return { ...team, lanes, known, backlogs, glances };
}
