import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { z } from "zod";
import type { Carrier } from "@/lib/courier/carrier";
import { orderSocket } from "./order-socket";

const ANSWER_WITHIN_MS = 15_000;

const outcomeSchema = z.object({
  result: z.enum(["sent", "busy", "gone", "failed"]),
  detail: z.string().optional(),
});

/** Hands the order to the plugin, so the collector needs neither OpenClaw's program nor its gateway's token. */
export const carryToOpenclaw: Carrier = async (
  { id, kind, sessionId, text: prompt },
  { harnessHome },
  env,
) => {
  if (!harnessHome) return { result: "gone", detail: "Its gateway is not known." };
  const socket = connect(orderSocket(env, harnessHome));
  socket.setTimeout(ANSWER_WITHIN_MS, () => socket.destroy(new Error("No answer.")));
  socket.write(`${JSON.stringify({ id, kind, sessionId, text: prompt })}\n`);
  try {
    return outcomeSchema.parse(JSON.parse(await text(socket)));
  } catch (error) {
    // Not `gone`: a session outlives its gateway, and is there again after a restart.
    const stopped = ["ENOENT", "ECONNREFUSED"].includes((error as NodeJS.ErrnoException).code ?? "");
    const detail = stopped ? "OpenClaw's gateway is not running." : "OpenClaw's gateway did not answer.";
    return { result: "failed", detail };
  }
};
