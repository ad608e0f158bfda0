import { type Destination, feedFile, UNFINISHED } from "@/lib/collector/feed";
import { createLocator } from "@/lib/collector/opening";
import type { Progress } from "@/lib/ingest/batch";
import type { Line } from "../line";

/** Sends what the archive lacks of a transcript, as the collector would, for as long as it is given. */
export async function upload(line: Line, path: string, forMs: number): Promise<void> {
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
    send: (batch) => noting(line.send("/batches", batch)),
  };
  const feed = feedFile(server, path, { locate: createLocator(), live: true });
  while (!(await feed.next()).done) if (Date.now() > until) await feed.return(UNFINISHED);
  // A file that is refused costs the session nothing else. A server that has gone is not asked again.
  if (failure && (failure as Error).name !== "Refusal") throw failure;
}
