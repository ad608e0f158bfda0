import type { Connection } from "@/lib/client/connection";
import { exchange } from "@/lib/client/exchange";
import type { Env } from "@/lib/core/context";
import { isWatchbillError, messageOf } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import { VERSION } from "@/lib/core/version";
import { lastHookFault } from "@/lib/hooks/client/spool";
import type { CollectorStanding } from "@/lib/link/run";
import { redactText } from "@/lib/transcripts/redact";
import { MAX_ERROR_LENGTH, MAX_ERRORS, type Report, thisPlatform } from "../report";
import { type Pulse, pulseSchema } from "../views";
import { describeOffset } from "../wording";
import { explain } from "./faults";

export function reportOf(env: Env, standing: CollectorStanding): Report {
  const { backlog, spooled, oldestUnsentAt } = standing;
  const hookFault = lastHookFault(env)?.message;
  const errors = [...standing.errors, ...(hookFault ? [`The last hook failed. ${hookFault}`] : [])];
  return {
    version: VERSION,
    platform: thisPlatform(),
    backlog,
    spooled,
    lagMs: oldestUnsentAt === null ? 0 : Math.max(0, Math.round(Date.now() - oldestUnsentAt)),
    errors: errors.slice(0, MAX_ERRORS).map((error) => clip(redactText(error), MAX_ERROR_LENGTH)),
  };
}

/** What a person should know of the server's answer. */
function remarksOn({ version, clockOffsetMs }: Pulse): string[] {
  return [
    version !== VERSION &&
      `The server runs Watchbill ${version} and this machine ${VERSION}. Update the older one.`,
    clockOffsetMs !== 0 &&
      `This machine's clock is ${describeOffset(clockOffsetMs)}. The server corrects its times.`,
  ].filter((remark) => remark !== false);
}

export interface Beat {
  /** Null when the server did not answer. */
  pulse: Pulse | null;
  remarks: string[];
}

/** One heartbeat. It throws only when the token is refused, which no retry mends. */
export async function beat(
  server: Connection,
  report: Report & { stopping?: boolean },
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Beat> {
  try {
    const call = {
      method: "POST",
      path: "/api/v1/machines/heartbeats",
      body: report,
      timeoutMs,
      signal,
    } as const;
    const pulse = await exchange(server, call, pulseSchema);
    return { pulse, remarks: remarksOn(pulse) };
  } catch (error) {
    const fault = explain(server.url, error);
    if (isWatchbillError(fault) && fault.code === "unauthenticated") throw fault;
    return {
      pulse: null,
      remarks: [`${messageOf(fault)} Nothing is lost meanwhile, and it is tried again.`],
    };
  }
}
