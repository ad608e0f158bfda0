import { type Finding, importEach } from "@/lib/collector/import";
import { WatchbillError } from "@/lib/core/errors";
import { oneLine } from "@/lib/core/text";
import { summariseFinished } from "@/lib/summaries/finished";
import { describeProblems } from "@/lib/transcripts/problems";
import { createMeter } from "./importing/progress";
import { jsonReport, textReport } from "./importing/report";
import { withStore } from "./with-store";

const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 } as const;

function warningOf({ list, entry }: Finding): string | null {
  if (list === "skipped") return `${entry.path} ${entry.reason}`;
  const found = describeProblems(entry.problems);
  return found && `${entry.path} has lines that could not be used as they stood: ${found}.`;
}

/** The first signal lets the batch under way be stored. The second ends the process, which is safe too. */
function stopOnSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const [name, code] of Object.entries(EXIT_CODES)) {
    process.once(name, () => {
      process.exitCode = code;
      stopping.abort();
    });
  }
  return stopping.signal;
}

export async function runImport(paths: readonly string[], { json }: { json?: boolean }): Promise<void> {
  if (paths.includes(""))
    throw new WatchbillError("invalid_input", "A path is empty. Name a file or a folder.");
  const signal = stopOnSignal();
  const meter = createMeter(process.stderr);
  const report = json ? jsonReport() : textReport();
  const seen = { findings: 0, read: 0 };
  // If it turns out to be all there is, the first reason is the command's error.
  let held: string | null = null;

  await withStore(async (ctx) => {
    for await (const finding of importEach({ ...ctx, signal }, paths, meter.show)) {
      const warning = warningOf(finding);
      const holds = seen.findings++ === 0 && finding.list === "skipped";
      for (const line of [held, holds ? null : warning]) if (line) meter.say(line);
      held = holds ? warning : null;
      if (finding.list !== "skipped") seen.read++;
      if (json) meter.clear();
      await report.add(finding);
    }
    if (!signal.aborted) await summariseFinished(ctx);
  }).finally(meter.clear);

  await report.end(signal.aborted);
  if (signal.aborted) {
    if (held) meter.say(held);
    meter.say(`Interrupted after ${meter.reached()}. What was read is kept: run the same command to go on.`);
  } else if (seen.read === 0) {
    throw new WatchbillError(
      "invalid_input",
      oneLine(held ?? "Nothing was imported, for the reasons above."),
    );
  }
}
