import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Enrolment } from "@/lib/client/enrolment";
import type { Env } from "@/lib/core/context";
import { watchbillHome } from "@/lib/core/home";
import { runRemoteCollector } from "@/lib/link/run";
import type { Report } from "../report";
import { HEARTBEAT_EVERY_MS } from "../silence";
import { type Beat, beat, reportOf } from "./pulse";

/** How often it looks for something to tell: a heartbeat that has news does not wait its turn. */
const LOOK_MS = 2000;
const ANSWER_MS = 10_000;
const FAREWELL_MS = 1000;

export interface Witness {
  /** `watched` is null when the server did not say. */
  running(watched: string[] | null): void;
  say(remark: string): void;
}

/** A team that is merely busy always has a little on its way, which is no news. */
function gistOf({ errors, lagMs }: Report): unknown {
  return { errors, behind: (lagMs ?? 0) > LOOK_MS };
}

/** Runs the collector and its heartbeat until the signal, or throws once the server has refused the token. */
export async function keepCollecting(
  env: Env,
  enrolment: Enrolment & { watch: readonly string[] },
  witness: Witness,
  signal: AbortSignal,
): Promise<void> {
  const collector = await runRemoteCollector({ env, home: watchbillHome(env), ...enrolment });
  let last: (Beat & { at: number; gist: unknown }) | null = null;

  async function sendHeartbeat(): Promise<Beat> {
    const report = reportOf(env, collector.standing());
    // Not by the wall clock, which may be set back.
    const [at, gist] = [performance.now(), gistOf(report)];
    // An outage's end changes the errors, so only the link need probe for it.
    if (last && at - last.at < HEARTBEAT_EVERY_MS - LOOK_MS && isDeepStrictEqual(gist, last.gist))
      return last;
    const answer = await beat(enrolment, report, ANSWER_MS, signal);
    if (answer.pulse && last && !last.pulse) witness.say(`${enrolment.url} answers again.`);
    for (const remark of answer.remarks)
      if (!signal.aborted && !last?.remarks.includes(remark)) witness.say(remark);
    last = { at, gist, ...answer };
    return answer;
  }

  try {
    witness.running((await sendHeartbeat()).pulse?.watched ?? null);
    while (await sleep(LOOK_MS, true, { signal }).catch(() => false)) await sendHeartbeat();
    await beat(enrolment, { ...reportOf(env, collector.standing()), stopping: true }, FAREWELL_MS).catch(
      () => {},
    );
  } finally {
    await collector.stop();
  }
}
