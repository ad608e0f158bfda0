// A process of its own, so that its work does not delay the benchmark's clock. Each client runs the page's own code
// for following changes and fetching the roster, and draws nothing.
import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { api } from "@/components/data/api";
import { createRefresher } from "@/components/data/refresher";
import type { Follows } from "@/components/data/use-api";
import { rosterQuery } from "@/components/team/use-roster";
import type { Sighting } from "./delays";

/** What Team asks for besides the roster. */
const OTHER_QUERIES: Record<string, Follows["topics"]> = {
  "/needs": ["needs", "alerts"],
  "/wake": ["settings", "seat"],
  "/github": ["github", "settings"],
  "/sources": ["sources"],
};

const [url, cookie = "", count] = process.argv.slice(2);
const plainFetch = fetch;
let requests = 0;
globalThis.fetch = (path, init) => {
  requests++;
  return plainFetch(`${url}${path}`, { ...init, headers: { cookie } });
};

async function follow(refresh: ReturnType<typeof createRefresher>, onReady: () => void): Promise<void> {
  const { body } = await fetch("/api/v1/changes");
  if (!body) throw new Error("The server gave no change stream.");
  let rest = "";
  for await (const text of body.pipeThrough(new TextDecoderStream()) as unknown as AsyncIterable<string>) {
    const events = (rest + text).split("\n\n");
    rest = events.pop() ?? "";
    for (const event of events) {
      const [, kind, data = ""] = /^event: (.*)\ndata: (.*)$/.exec(event) ?? [];
      if (kind === "changes") refresh(JSON.parse(data));
      if (kind === "ready") onReady();
    }
  }
  throw new Error("The server ended a change stream.");
}

async function attach(): Promise<Sighting[]> {
  const client = new QueryClient({ defaultOptions: { queries: { retry: false } } });
  const sightings: Sighting[] = [];
  const last = new Map<string, string | null>();
  const roster = new QueryObserver(client, rosterQuery(client));
  roster.subscribe(({ data = [] }) => {
    for (const { name, lastActivityAt } of data) {
      if (last.get(name) !== lastActivityAt)
        sightings.push([name, Date.parse(lastActivityAt ?? ""), Date.now()]);
      last.set(name, lastActivityAt);
    }
  });
  for (const [path, topics] of Object.entries(OTHER_QUERIES)) {
    new QueryObserver(client, {
      queryKey: [path],
      queryFn: () => api("GET", path),
      meta: { topics },
    }).subscribe(() => {});
  }
  await new Promise<void>(
    (resolve) =>
      void follow(
        createRefresher(client, () => false),
        resolve,
      ),
  );
  await roster.refetch({ throwOnError: true });
  return sightings;
}

export interface ClientsReport {
  sightings: Sighting[][];
  requests: number;
}

const sightings = await Promise.all(Array.from({ length: Number(count) }, attach));
process.on("message", () => {
  process.send?.({ sightings, requests } satisfies ClientsReport);
  requests = 0;
});
process.on("disconnect", () => process.exit());
process.send?.("attached");
