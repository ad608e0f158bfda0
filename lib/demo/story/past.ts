import { readLive } from "@/lib/github/live";
import { sendMessage } from "@/lib/mail/send";
import { setWriting } from "@/lib/posts/writing";
import { requireFiles } from "@/lib/reading/require";
import type { Stage } from "../stage";
import { DAY, MINUTE, type Script } from "../time";
import { fileBacklog, found } from "./founding";
import { fullName } from "./job";
import { workInHand } from "./today";
import { finishedWork } from "./week";

async function* maren(stage: Stage): Script {
  yield stage.clock.until(6 * DAY);
  const subject = "The summer timetable goes on sale in eighteen days";
  const body =
    "FYI: deck holds and automatic refunds come first. Decision: no release on a Friday, or while a gale warning stands.";
  await sendMessage(stage.as("maren"), { to: "@gannet", subject, body, wakeSuppressed: true });
  yield stage.clock.until(20 * MINUTE);
  await setWriting(stage.as("guest"), { enabled: true });
  await requireFiles(stage.as("guest"), {
    name: "tern",
    files: ["ROADMAP.md", "memory:release-checklist.md"],
  });
}

/** Plays the last seven days through the real operations, and leaves the clock at the real time. */
export async function playPast(stage: Stage, signal: AbortSignal): Promise<void> {
  stage.clock.setBack(7 * DAY);
  await found(stage);
  await stage.clock.replay([...finishedWork(stage), ...workInHand(stage), maren(stage)], signal);
  fileBacklog(stage);
  stage.clock.setBack(null);
  // The server would have read each lane while it was live.
  const refs = stage.world.items.map(({ repo, number }) => ({ repo: fullName(repo), number }));
  await readLive(stage.system, { refs, branches: [], repos: [] });
}
