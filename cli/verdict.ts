import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { locateServer } from "@/lib/client/connection";
import { isEnrolled } from "@/lib/client/credentials";
import { readEnrolment } from "@/lib/client/enrolment";
import { request } from "@/lib/client/request";
import { locateCheckout } from "@/lib/collector/checkout";
import { watchbillHome } from "@/lib/core/home";
import type { SeatVerdict } from "@/lib/seats/verdict";

/** Clear of 1, which is any error, and of the codes that Node and the shell use. */
const EXIT_CODES: Record<SeatVerdict["verdict"], number> = {
  "go-on": 0,
  "finish-and-hand-over": 20,
  stop: 30,
  unknown: 40,
};

function thisHost(): string {
  const enrolled = isEnrolled(process.env) && readEnrolment(process.env);
  if (enrolled) return enrolled.host;
  try {
    return readFileSync(join(watchbillHome(process.env), "host"), "utf8").trim();
  } catch {
    return hostname();
  }
}

async function thisCheckout(): Promise<Record<string, string>> {
  return { host: thisHost(), dir: (await locateCheckout(process.cwd()))?.root ?? process.cwd() };
}

export async function runVerdict(
  named: string | undefined,
  { session, json }: { session?: string; json?: boolean },
): Promise<void> {
  const server = locateServer(process.env, "script");
  const seat = named ?? (process.env.WATCHBILL_SEAT?.trim() || undefined);
  const query = new URLSearchParams(seat === undefined ? await thisCheckout() : { seat });
  if (session !== undefined) query.set("sessionId", session);
  const answer = await request<SeatVerdict>(server, "GET", `/verdict?${query}`);
  const line = `${answer.seat}: ${answer.verdict.replaceAll("-", " ")}. ${answer.verdictReason}`;
  console.log(json ? JSON.stringify(answer, null, 2) : line);
  process.exitCode = EXIT_CODES[answer.verdict] ?? EXIT_CODES.unknown;
}
