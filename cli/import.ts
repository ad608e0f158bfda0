import { type ImportReport, importPaths } from "@/lib/collector/import";
import { WatchbillError } from "@/lib/core/errors";
import { oneLine, plural } from "@/lib/core/text";
import { summariseFinished } from "@/lib/summaries/finished";
import { describeProblems } from "@/lib/transcripts/problems";
import { table } from "./table";
import { withStore } from "./with-store";

const FILES_NAMED = 20;
const CLEAR_LINE = "\r\u001b[K";

function showProgress(done: number, total: number): void {
  process.stderr.write(`${CLEAR_LINE}Reading file ${done + 1} of ${total}`);
}

function warn(lines: readonly string[]): void {
  for (const line of lines.slice(0, FILES_NAMED)) console.error(oneLine(line));
  if (lines.length > FILES_NAMED)
    console.error(`And ${lines.length - FILES_NAMED} more, which --json lists.`);
}

function summary({ imported, skipped }: ImportReport): string {
  const rows = [...new Set(imported.map(({ seat }) => seat))].sort().map((seat) => {
    const files = imported.filter((file) => file.seat === seat);
    const sessions = new Set(files.filter(({ role }) => role === "main").map(({ session }) => session));
    const added = files.reduce((sum, file) => sum + file.added, 0);
    return [seat, files[0]?.harness ?? "", String(sessions.size), added.toLocaleString("en-US")];
  });
  const known = imported.filter(({ added }) => added === 0).length;
  const totals = [
    `Read ${plural(imported.length, "transcript")}`,
    known > 0 && `${known} already archived`,
    skipped.length > 0 && `skipped ${plural(skipped.length, "file")}`,
  ];
  return `${table([["SEAT", "HARNESS", "SESSIONS", "NEW RECORDS"], ...rows])}\n\n${totals.filter(Boolean).join(", ")}.`;
}

export async function runImport(paths: readonly string[], { json }: { json?: boolean }): Promise<void> {
  if (paths.includes(""))
    throw new WatchbillError("invalid_input", "A path is empty. Name a file or a folder.");
  const interactive = process.stderr.isTTY;
  const report = await withStore(async (ctx) => {
    const read = await importPaths(ctx, paths, interactive ? showProgress : undefined);
    await summariseFinished(ctx);
    return read;
  });
  if (interactive) process.stderr.write(CLEAR_LINE);

  const reasons = report.skipped.map(({ path, reason }) => oneLine(`${path} ${reason}`));
  const soleReason = report.imported.length === 0 && reasons.length === 1 ? reasons.pop() : undefined;
  warn(reasons);
  warn(
    report.imported.flatMap(({ path, problems }) => {
      const found = describeProblems(problems);
      return found ? [`${path} has lines that could not be used as they stood: ${found}.`] : [];
    }),
  );
  if (json) console.log(JSON.stringify(report, null, 2));
  if (report.imported.length === 0)
    throw new WatchbillError("invalid_input", soleReason ?? "Nothing was imported, for the reasons above.");
  if (!json) console.log(summary(report));
}
