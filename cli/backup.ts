import { join } from "node:path";
import { backUp } from "@/lib/backup/backup";
import { watchbillHome } from "@/lib/core/home";
import { formatBytes, plural } from "@/lib/core/text";
import { interruption } from "./interruption";

export async function runBackup(
  target: string | undefined,
  options: { force?: boolean; json?: boolean },
): Promise<void> {
  const report = await backUp(process.env, { target, force: options.force, signal: interruption() });
  const secret = process.env.WATCHBILL_SECRET?.trim()
    ? "WATCHBILL_SECRET"
    : join(watchbillHome(process.env), "secret");
  const lines = [
    `Backed up ${plural(report.rows, "row")} from ${report.database}`,
    `to ${report.file} (${formatBytes(report.bytes)}).`,
    "It is not encrypted. It lacks the server's secret, which opens the stored credentials:",
    `keep a copy of ${secret} too, in another place.`,
  ];
  console.log(options.json ? JSON.stringify(report, null, 2) : lines.join("\n"));
}
