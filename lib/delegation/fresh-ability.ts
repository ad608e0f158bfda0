import type { Ability } from "@/lib/actions/views";
import { isInside } from "@/lib/collector/listing";
import type { Context } from "@/lib/core/context";
import { plural } from "@/lib/core/text";
import type { Reader } from "@/lib/db/types";
import { findHarness } from "@/lib/harnesses/registry";
import { STARTERS } from "@/lib/harnesses/start-registry";
import { readWakeSettings } from "@/lib/wake/settings";
import { checkoutOf, type Giver } from "./giver";
import { readStartOffer } from "./start/offer";
import { RUNNING, startsOn, WAITING } from "./start/stages";

/** How many agents in a row may each have been started by the one before. */
const LONGEST_CHAIN = 3;
/** On one machine, of those that no person asked for. */
const UNATTENDED_AN_HOUR = 10;

const never = (reason: string, fix: string | null): Ability => ({ works: "never", reason, fix });

async function chainBehind(db: Reader, seatId: string): Promise<number> {
  let length = 0;
  for (let targetSeatId = seatId; length < LONGEST_CHAIN; length++) {
    const start = await db.action.findFirst({
      where: { mode: "fresh", targetSeatId },
      orderBy: { seq: "desc" },
    });
    if (!start?.unattended) break;
    targetSeatId = start.seatId;
  }
  return length;
}

async function limitOnAgents(db: Reader, ctx: Context, { seat }: Giver): Promise<Ability | null> {
  if (ctx.caller.kind === "person" || ctx.caller.kind === "script") return null;
  const fix = "Ask a person to start the next one, or delegate to an existing seat.";
  if ((await chainBehind(db, seat.id)) >= LONGEST_CHAIN) {
    return never(`${seat.name} is the last of ${LONGEST_CHAIN} agents that each started the next.`, fix);
  }
  const createdAt = { gt: new Date(ctx.now().getTime() - 60 * 60_000) };
  const recent = await db.action.count({ where: { ...startsOn(seat.host), unattended: true, createdAt } });
  return recent < UNATTENDED_AN_HOUR
    ? null
    : never(`Agents have started ${UNATTENDED_AN_HOUR} others on ${seat.host} in the last hour.`, fix);
}

/** Without Watchbill's tools the new agent could not accept. Hooks that were added by hand count once heard. */
async function isConnected(db: Reader, host: string, harness: string, dir: string): Promise<boolean> {
  const reports = await db.installation.findMany({ where: { host, harness } });
  if (reports.length > 0)
    return reports.some(({ present, project }) => present && (!project || isInside(dir, project)));
  return (await db.sessionHook.findFirst({ where: { session: { harness, seat: { host } } } })) !== null;
}

/** What asking for a fresh agent of that harness would come to, for this caller. */
export async function freshAbility(
  db: Reader,
  ctx: Context,
  giver: Giver,
  harness: string,
): Promise<Ability> {
  const { host, name } = giver.seat;
  const label = findHarness(harness)?.label ?? harness;
  const offer = await readStartOffer(db, host);
  if (!offer) {
    return never(
      `Starting agents is not enabled on ${host}.`,
      'Set `"startAgents": true` in `WATCHBILL_HOME/settings.json` there (by default `~/.watchbill`), with `watchbill serve` or `collect` running.',
    );
  }
  if (!offer.harnesses.includes(harness)) {
    return never(
      `${label} was not found on ${host}.`,
      `Put \`${STARTERS.get(harness)?.program}\` on the PATH of \`watchbill serve\` or \`collect\` there.`,
    );
  }
  const dir = checkoutOf(giver);
  if (!dir) return never(`${name} has no checkout in which to start an agent.`, "Delegate to another seat.");
  if (!(await isConnected(db, host, harness, dir))) {
    return never(
      `${label} is not connected to Watchbill on ${host}, so it could not accept the work.`,
      `Run \`watchbill connect ${harness}\` there.`,
    );
  }
  if ((await db.action.count({ where: { ...startsOn(host), OR: [WAITING, RUNNING] } })) >= offer.limit) {
    return never(
      `${host} has reached its limit of ${plural(offer.limit, "started agent")} at once.`,
      "Wait for one to end, or raise `maxStartedAgents` in its `settings.json`.",
    );
  }
  const limit = await limitOnAgents(db, ctx, giver);
  if (limit) return limit;
  if ((await readWakeSettings(db)).paused) {
    return {
      works: "later",
      reason: "No agent starts while wakes are paused.",
      fix: "Resume them in Settings.",
    };
  }
  const reason = `${label} starts in ${name}'s checkout as a new seat, and works unattended with the permissions that its own settings allow.`;
  return { works: "now", reason, fix: null };
}
