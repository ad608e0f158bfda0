import { type ConnectOptions, connect } from "@/lib/connect/connect";
import { printOutcome } from "./outcome";

export async function runConnect(
  harness: string,
  options: ConnectOptions & { json?: boolean },
): Promise<void> {
  const outcome = await connect(process.env, process.cwd(), harness, options);
  const what = `${outcome.harness} ${outcome.project ? `in ${outcome.project}` : "on this machine"}`;
  const summary =
    outcome.files.length > 0
      ? `Connected ${what}. Restart the agents that are running; \`watchbill doctor\` checks the result.`
      : `Already connected: ${what}. No file was changed.`;
  printOutcome(outcome, summary, options.json);
}
