import { type Destination, feedFile, UNFINISHED } from "@/lib/collector/feed";
import { createLocator } from "@/lib/collector/opening";
import type { Env } from "@/lib/core/context";
import { watchbillHome } from "@/lib/core/home";
import type { Progress } from "@/lib/ingest/batch";
import { underTeamRules } from "@/lib/privacy/rules/batch";
import type { Line } from "../line";

/** Sends what the archive lacks of a transcript, as the collector would, for as long as it is given. */
export async function upload(line: Line, path: string, forMs: number, env: Env = process.env): Promise<void> {
  const until = Date.now() + forMs;
  let failure: unknown;
  const noting = <T>(sent: Promise<T>): Promise<T> =>
    sent.catch((error: unknown) => {
      failure = error;
      throw error;
    });
  const server: Destination = {
    progress: async () =>
      (
        await noting(
          line.send<{ progress: Progress | null }>(`/batches/progress?${new URLSearchParams({ path })}`),
        )
      ).progress,
    send: async (batch) => noting(line.send("/batches", await underTeamRules(watchbillHome(env), batch))),
  };
  const feed = feedFile(server, path, { locate: createLocator(), live: true });
  while (!(await feed.next()).done) if (Date.now() > until) await feed.return(UNFINISHED);
  // A file that is refused costs the session nothing else. A server that has gone is not asked again.
  if (failure && (failure as Error).name !== "Refusal") throw failure;
}
