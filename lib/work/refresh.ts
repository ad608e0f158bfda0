import type { Runtime } from "@/lib/core/context";
import type { Store } from "@/lib/db/types";
import { fetchBacklog } from "@/lib/github/backlog/fetch";
import { readEntries } from "@/lib/github/cache";
import { currentCredential } from "@/lib/github/credential";
import { fetchTargets, type Known } from "@/lib/github/fetch-targets";
import { fetchGlances } from "@/lib/github/glance";
import { memoryOf } from "@/lib/github/memory";
import { PATIENT_MS } from "@/lib/github/prompt-read";
import { HOUR_MS, SHARES, spareOf, untilReset } from "@/lib/github/schedule";
import { readStanding } from "@/lib/github/standing";
import type { Target } from "@/lib/github/targets";
import { backlogHint } from "@/lib/github/webhook/hints";
import { addHints, dropHints, waitingHints } from "@/lib/github/webhook/waiting";
import { BACKLOGS_AT_ONCE, type Plan, planHinted, planPolling, pointsOf } from "./plan";
import { type Survey, surveyWork } from "./survey";

const LOOK_EVERY_MS = 5000;
/** Lanes and recoveries matter more, so the last of the hour's points are theirs. */
const LEFT_TO_LANES = 700;
/** Webhooks may spend this much at once. Beyond it they wait for their share, and their hints merge meanwhile. */
const BURST_POINTS = 100;
/** A lane's own read is the dear one, and its pull request has been glanced at by then. */
const LANES_NEED_POINTS = 30;

interface Pace {
  lookAt: number;
  /** What webhooks may still spend, as of `creditAt`. */
  credit: number;
  creditAt: number;
}

const paces = new WeakMap<Store, Pace>();

function paceOf({ store }: Runtime, now: number): Pace {
  const pace = paces.get(store) ?? { lookAt: 0, credit: BURST_POINTS, creditAt: now };
  pace.credit = Math.min(
    BURST_POINTS,
    pace.credit + (Math.max(0, now - pace.creditAt) / HOUR_MS) * SHARES.webhooks,
  );
  pace.creditAt = now;
  paces.set(store, pace);
  return pace;
}

async function rereadLanes(
  ctx: Runtime,
  known: Omit<Known, "entries">,
  targets: readonly Target[],
): Promise<void> {
  // A read that is under way began before the event, and may not show it.
  const { flights } = memoryOf(ctx, known.credential);
  await Promise.allSettled(targets.map(({ key }) => flights.get(key)));
  await fetchTargets(
    ctx,
    { ...known, entries: await readEntries(ctx.store.read, targets) },
    targets,
    PATIENT_MS,
  );
}

/** Takes the hints that it acts on off the list, and charges for them. */
async function takeHints(ctx: Runtime, survey: Survey, hints: Set<string>, pace: Pace): Promise<Plan> {
  const wanted = planHinted(survey, hints);
  const putOff = wanted.backlogs.slice(BACKLOGS_AT_ONCE).map(backlogHint);
  await dropHints(ctx, hints);
  await addHints(ctx, putOff);
  const plan: Plan = { ...wanted, lanes: [], backlogs: wanted.backlogs.slice(0, BACKLOGS_AT_ONCE) };
  for (const lane of wanted.lanes)
    if (pace.credit - pointsOf(plan, survey) >= LANES_NEED_POINTS) plan.lanes.push(lane);
  pace.credit -= pointsOf(plan, survey);
  return plan;
}

/**
 * Keeps the Work page current: backlogs, the lanes' pull requests, and whatever a webhook named.
 * One call at a time. It sends nothing unless something is due, and returns how long it is until something may be.
 */
export async function refreshWork(ctx: Runtime): Promise<number> {
  const now = ctx.now();
  const pace = paceOf(ctx, now.getTime());
  const hints = await waitingHints(ctx.store.read);
  const hinted = hints.size > 0 && pace.credit >= 1;
  const untilCredit = hints.size > 0 ? ((1 - pace.credit) / SHARES.webhooks) * HOUR_MS : Infinity;
  if (!hinted && now.getTime() < pace.lookAt) return Math.min(untilCredit, pace.lookAt - now.getTime());
  pace.lookAt = now.getTime() + LOOK_EVERY_MS;

  const credential = await currentCredential(ctx);
  const known = { credential, standing: await readStanding(ctx.store.read, credential) };
  // Without a token there is no GraphQL, and sixty requests an hour leave nothing for this.
  if (!credential.token || spareOf(known, now) < LEFT_TO_LANES) {
    await dropHints(ctx, hints);
    return untilReset(known.standing, now);
  }

  const survey = await surveyWork(ctx);
  const urgent = hinted ? await takeHints(ctx, survey, hints, pace) : null;
  const due = planPolling(survey, credential, now);
  const backlogs = [...new Set([...(urgent?.backlogs ?? []), ...due.backlogs])];
  await Promise.all([
    fetchGlances(ctx, known, [...new Set([...(urgent?.glances ?? []), ...due.glances])]),
    rereadLanes(ctx, known, urgent?.lanes ?? []),
    ...backlogs.map((repo) => fetchBacklog(ctx, known, repo)),
  ]);
  // A backlog can bring pull requests to glance at, and others may be waiting their turn.
  if (backlogs.length > 0) pace.lookAt = 0;
  return Math.min(untilCredit, due.firstAt - ctx.now().getTime());
}
