import { backUp } from "@/lib/backup/backup";
import { formatBytes, plural } from "@/lib/core/text";
import { interruption } from "./interruption";

export async function runBackup(
  target: string | undefined,
  options: { force?: boolean; json?: boolean },
): Promise<void> {
  const report = await backUp(process.env, { target, force: options.force, signal: interruption() });
  const lines = [
    `Backed up ${plural(report.rows, "row")} from ${report.database}`,
    `to ${report.file} (${formatBytes(report.bytes)}).`,
    "It is not encrypted, and leaves out the secret that opens stored credentials: keep `secret` of WATCHBILL_HOME, or WATCHBILL_SECRET, apart.",
  ];
  console.log(options.json ? JSON.stringify(report, null, 2) : lines.join("\n"));
}
