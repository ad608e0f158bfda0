import { type Destination, feedFile, UNFINISHED } from "@/lib/collector/feed";
import { createLocator } from "@/lib/collector/opening";
import { log } from "@/lib/core/log";
import type { Outcome } from "@/lib/wake/protocol";

/** What is read by then stays read, so the next attempt goes on from there. */
const ARCHIVE_MS = 5000;
const UNDER_WAY: Outcome = { result: "busy", detail: "Its transcript is still being archived." };
const FAILED: Outcome = {
  result: "failed",
  detail: "Its transcript could not be archived, so nothing was compacted.",
};

/** Archives a transcript to its end. Returns why not, if it could not. */
export async function archiveToEnd(to: Destination, path: string | null): Promise<Outcome | undefined> {
  if (!path) return FAILED;
  const until = performance.now() + ARCHIVE_MS;
  const feed = feedFile(to, path, { locate: createLocator(), live: true });
  let step = await feed.next();
  while (!step.done) step = await (performance.now() < until ? feed.next() : feed.return(UNFINISHED));

  const outcome = step.value;
  if (outcome.state !== "skipped") return outcome.state === "read" && outcome.settled ? undefined : UNDER_WAY;
  log.warn({ file: path }, `a transcript to be compacted ${outcome.reason}`);
  return FAILED;
}
