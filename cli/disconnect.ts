import { type DisconnectOptions, disconnect } from "@/lib/connect/disconnect";
import { printOutcome } from "./outcome";

export async function runDisconnect(
  harness: string,
  options: DisconnectOptions & { json?: boolean },
): Promise<void> {
  const outcome = await disconnect(process.env, process.cwd(), harness, options);
  const where = outcome.project ?? outcome.folder;
  const summary =
    outcome.files.length > 0
      ? `Disconnected ${outcome.harness} in ${where}. Restart the agents that are running.`
      : `Watchbill has nothing in ${where}. No file was changed.`;
  printOutcome(outcome, summary, options.json);
}
