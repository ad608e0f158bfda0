"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { HEARTBEAT_MS } from "@/lib/changes/heartbeat";
import { api } from "./api";
import { createRefresher } from "./refresher";

export type Connection = { state: "connecting" | "live" } | { state: "lost"; since: string };

const RETRY_MS = 2_000;
const SILENCE_MS = HEARTBEAT_MS * 3;

/** Follows the server's change log and keeps every query on the page current. */
export function useLiveConnection(): Connection {
  const client = useQueryClient();
  const [connection, setConnection] = useState<Connection>({ state: "connecting" });

  useEffect(() => {
    const refresh = createRefresher(client);
    let stream: EventSource | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let heardAt = new Date();

    function disconnect(): void {
      clearTimeout(timer);
      stream?.close();
    }

    function lose(): void {
      disconnect();
      setConnection({ state: "lost", since: heardAt.toISOString() });
      timer = setTimeout(connect, RETRY_MS);
      // A stream does not say why it was refused. A query does, and leads to the sign-in page.
      void client.prefetchQuery({ queryKey: ["/me"], queryFn: () => api("GET", "/me") });
    }

    function expectMore(): void {
      clearTimeout(timer);
      timer = setTimeout(lose, SILENCE_MS);
    }

    function listen(event: string, handle?: (data: string) => void): void {
      stream?.addEventListener(event, ({ data }) => {
        heardAt = new Date();
        expectMore();
        handle?.(data);
      });
    }

    function connect(): void {
      disconnect();
      // A browser allows six connections to a server, so a hidden tab gives its own up.
      if (document.hidden) return;
      stream = new EventSource("/api/v1/changes");
      stream.onerror = lose;
      expectMore();
      listen("heartbeat");
      listen("changes", (data) => refresh(JSON.parse(data)));
      listen("ready", () => {
        setConnection({ state: "live" });
        refresh();
      });
    }

    connect();
    document.addEventListener("visibilitychange", connect);
    return () => {
      document.removeEventListener("visibilitychange", connect);
      disconnect();
    };
  }, [client]);

  return connection;
}
