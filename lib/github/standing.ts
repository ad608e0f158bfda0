import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { toJson } from "@/lib/db/json";
import type { Reader, Tx } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";
import type { Credential } from "./credential";
import { rateLimited } from "./failures";
import { type GithubFailure, githubFailureSchema } from "./model";

const STANDING_SETTING = "github.standing";
/** An outage that no read has met for this long is no longer reported. */
const OUTAGE_SHOWN_MS = 15 * 60_000;

/** How the current credential stands with GitHub, for the whole team. Times are in epoch milliseconds. */
const standingSchema = z.object({
  reader: z.string(),
  login: z.string().nullable(),
  quota: z.object({ remaining: z.number(), resetAt: z.number() }).nullable(),
  fault: githubFailureSchema.nullable(),
  /** Reads in a row that ended in this fault. */
  strikes: z.number(),
  contactAt: z.number(),
});
export type Standing = z.infer<typeof standingSchema>;
export type Contact = Pick<Standing, "quota" | "fault"> & { login?: string };

async function storedStanding(db: Reader, { reader }: Credential): Promise<Standing | null> {
  const stored = await readSetting(db, STANDING_SETTING, standingSchema);
  return stored?.reader === reader ? stored : null;
}

function blank({ reader }: Credential): Standing {
  return { reader, login: null, quota: null, fault: null, strikes: 0, contactAt: 0 };
}

export async function readStanding(db: Reader, credential: Credential): Promise<Standing> {
  return (await storedStanding(db, credential)) ?? blank(credential);
}

/** Forgets what went wrong under another token. Values stay, with their age, until they are read again. */
export async function startAfresh(tx: Tx, credential: Credential): Promise<Standing> {
  await tx.githubCache.deleteMany({ where: { readAt: null } });
  await tx.githubCache.updateMany({ data: { failure: toJson(null), failures: 0, reader: "" } });
  await writeSetting(tx, STANDING_SETTING, blank(credential));
  return blank(credential);
}

/** Null when GitHub has not said, or the count has been reset since. */
export function requestsLeft({ quota }: Pick<Standing, "quota">, now: Date): number | null {
  return quota && quota.resetAt > now.getTime() ? quota.remaining : null;
}

/** While this is not null, nothing may be sent. */
export function pauseOf(
  standing: Pick<Standing, "quota">,
  hasToken: boolean,
  now: Date,
): GithubFailure | null {
  return standing.quota && requestsLeft(standing, now) === 0
    ? rateLimited(standing.quota.resetAt, hasToken)
    : null;
}

export function faultOf(standing: Standing, credential: Credential, now: Date): GithubFailure | null {
  const { fault, contactAt } = standing;
  if (fault?.cause === "bad-token") return fault;
  const outage = fault?.cause !== "rate-limited" && now.getTime() - contactAt < OUTAGE_SHOWN_MS;
  return pauseOf(standing, credential.token !== null, now) ?? (outage ? fault : null);
}

export async function noteContact(
  tx: Tx,
  ctx: Runtime,
  credential: Credential,
  contact: Contact,
): Promise<void> {
  const now = ctx.now();
  const before = (await storedStanding(tx, credential)) ?? (await startAfresh(tx, credential));
  const after: Standing = {
    reader: credential.reader,
    login: contact.login ?? before.login,
    // A read that began before a pause and ended well must not lift it.
    quota: requestsLeft(before, now) === 0 ? before.quota : (contact.quota ?? before.quota),
    fault: contact.fault,
    strikes: contact.fault ? 1 + (contact.fault.cause === before.fault?.cause ? before.strikes : 0) : 0,
    contactAt: now.getTime(),
  };
  await writeSetting(tx, STANDING_SETTING, after);
  const shown = (standing: Standing): string =>
    `${standing.login} ${faultOf(standing, credential, now)?.message}`;
  if (shown(before) !== shown(after)) await recordChange(tx, ctx, "github");
}
