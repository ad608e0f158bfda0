import type { Context } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import type { Recovery, Tx } from "@/lib/db/types";
import { readLive } from "@/lib/github/live";
import { PATIENT_MS } from "@/lib/github/prompt-read";
import { type Account, differences } from "./account";
import { DEFAULT_BUDGET } from "./brief/compose";
import { type Check, isSettled } from "./check";
import { reviseChecks } from "./revise";
import { type Run, runChecks } from "./run";
import { linesWithin } from "./text/bytes";
import { occasionSchema } from "./views";

const MAX_NEWS_BYTES = 1500;

function isOnGithub({ key }: Check): boolean {
  return key === "live-state" || key === "direction";
}

async function settle(tx: Tx, ctx: Context, built: Recovery, run: Run): Promise<string | null> {
  // Another follow-up may have come first, or the row been filled again.
  const recovery = await tx.recovery.findFirst({ where: { id: built.id, at: built.at } });
  const said = recovery && fromJson<Account | null>(recovery.provisional);
  if (!recovery || !said) return null;

  const before = fromJson<Check[]>(recovery.checks);
  const revise = (check: Check): Check => {
    const now = isOnGithub(check) ? run.checks.find(({ key }) => key === check.key) : undefined;
    // An outage takes nothing from a reading that was recent enough.
    return now && (isSettled(now) || !isSettled(check) || !run.provisional) ? now : check;
  };
  const settled = before.filter((check) => !isSettled(check) && isSettled(revise(check)));
  const failed = before.map(revise).filter((check) => isOnGithub(check) && !isSettled(check));
  const news = differences(said, run.account);
  // Delivering the brief has read its mail, which moves the next step without any news.
  const replanned = (news.length > 0 || settled.length > 0) && run.laneState !== recovery.laneState;
  await reviseChecks(tx, ctx, recovery, revise, {
    provisional: toJson(null),
    laneState: replanned ? run.laneState : recovery.laneState,
  });

  const newlyFailed = failed.filter(
    ({ key, summary }) => !before.some((old) => old.key === key && old.summary === summary),
  );
  const lines = [...news, ...newlyFailed.map(({ key, summary, remedy }) => `${key}: ${summary}. ${remedy}`)];
  if (lines.length === 0 && settled.length === 0) return null;
  return [
    `Watchbill has asked GitHub again for recovery ${recovery.id}.`,
    ...linesWithin(
      lines.map((text) => `- ${text}`),
      MAX_NEWS_BYTES,
      (more) => `- And ${more} more: call recover_context.`,
    ),
    ...(settled.length > 0
      ? [
          `Now verified${news.length > 0 ? "" : ", as the brief had it"}: ${settled.map(({ key }) => key).join(", ")}.`,
        ]
      : []),
    ...(replanned ? [`Next step: ${run.laneState}.`] : []),
  ].join("\n");
}

/**
 * Waits for the answer that a hook's brief could not wait for, and writes the ledger again. Gives the correction
 * to pass on, or null when the brief stands.
 */
export async function followUp(ctx: Context, id: string): Promise<string | null> {
  const recovery = await ctx.store.read.recovery.findUnique({ where: { id } });
  if (!recovery?.provisional) return null;
  const run = await runChecks(ctx, recovery, {
    id,
    budget: DEFAULT_BUDGET,
    occasion: occasionSchema.safeParse(recovery.occasion).data,
    readGithub: (runtime, query) => readLive(runtime, query, { maxAgeMs: 0, timeoutMs: PATIENT_MS }),
  });
  return ctx.store.write((tx) => settle(tx, ctx, recovery, run));
}
