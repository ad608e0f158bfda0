import { WatchbillError } from "@/lib/core/errors";
import { examineFile } from "@/lib/health/examine-file";
import { formatReport } from "@/lib/health/report";

function parseLimit(text: string | undefined): number | null {
  if (text === undefined) return null;
  if (/^[1-9]\d{3,8}$/.test(text)) return Number(text);
  throw new WatchbillError(
    "invalid_input",
    `--limit must be a whole number of tokens from 1000 up, such as 167000, not "${text}".`,
  );
}

export async function runHealth(
  file: string,
  options: { json?: boolean; limit?: string; session?: string },
): Promise<void> {
  const health = await examineFile(file, parseLimit(options.limit), options.session);
  console.log(options.json ? JSON.stringify(health, null, 2) : formatReport(health));
}
