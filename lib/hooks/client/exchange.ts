import type { Env } from "@/lib/core/context";
import type { Answer, ReportInput } from "../protocol";
import type { Errands } from "./errands";
import type { Line } from "./line";
import { type Call, transcriptOf } from "./payload";

const MAX_ROUNDS = 6;
/** How long an upload may go on. What is left over goes with a later call. */
const UPLOAD_MS = { aroundCompaction: 15_000, otherwise: 1000 };

/** Reports a call, and does the slow work that the server asks for until it has its answer. */
export async function exchange(
  line: Line,
  errands: () => Promise<Errands>,
  call: Call,
  extra: Partial<ReportInput>,
  /** Given where the answer can reach the model, and so its required files are wanted. */
  env?: Env,
): Promise<Answer> {
  const report: ReportInput = {
    ...call.report,
    transcript: transcriptOf(call),
    canRead: env && true,
    ...extra,
  };
  const thorough = !report.spooledAt && (report.moment === "pre-compact" || report.moment === "start");
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const answer = await line.send<Answer>("/hooks", report);
    if (answer.needs === "surroundings")
      report.surroundings = await (await errands()).survey(call, answer.proveAt);
    else if (answer.needs === "reading" && answer.order && env)
      report.reading = await (await errands()).reading(call, env, answer.order);
    else if (answer.needs === "transcript" && report.transcript) {
      await (await errands()).upload(
        line,
        report.transcript.path,
        thorough ? UPLOAD_MS.aroundCompaction : UPLOAD_MS.otherwise,
        env,
      );
      report.transcript = undefined;
    } else return answer;
  }
  throw new Error("The server keeps asking for more. Update Watchbill on both sides.");
}
