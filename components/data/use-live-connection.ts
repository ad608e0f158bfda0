"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api } from "./api";
import { openChangeStream, type StreamEvent } from "./change-stream";
import type { Connection } from "./connection";
import { createRefresher } from "./refresher";
import { shareStream } from "./shared-stream";

/** Takes part in the tabs' shared stream, until the returned function is called. */
function join(onEvent: (event: StreamEvent) => void): () => void {
  const channel = new BroadcastChannel("watchbill-changes");
  const stream = shareStream(
    { id: Math.random(), post: (message) => channel.postMessage(message), open: openChangeStream },
    onEvent,
  );
  channel.onmessage = ({ data }) => stream.hear(data);
  return () => {
    stream.leave();
    channel.close();
  };
}

/** Follows the server's change log and keeps every query on the page current. */
export function useLiveConnection(): Connection {
  const client = useQueryClient();
  const [connection, setConnection] = useState<Connection>({ state: "connecting" });

  useEffect(() => {
    const refresh = createRefresher(client, () => document.hidden);
    let heardAt = new Date();
    let leave: (() => void) | undefined;

    function onEvent(event: StreamEvent): void {
      if (event.kind === "lost") {
        setConnection({ state: "lost", since: heardAt.toISOString() });
        // A stream does not say why it was refused. A query does, and leads to the sign-in page.
        void client.prefetchQuery({ queryKey: ["/me"], queryFn: () => api("GET", "/me") });
        return;
      }
      heardAt = new Date();
      if (event.kind === "changes") refresh(event.changes);
      if (event.kind === "ready") {
        setConnection({ state: "live" });
        refresh();
      }
    }

    function start(): void {
      leave ??= join(onEvent);
    }

    function stop(): void {
      leave?.();
      leave = undefined;
    }

    function onVisibility(): void {
      // The clock has moved on meanwhile, and with it every presence.
      if (!document.hidden) refresh();
    }

    // A tab that is closed, frozen or put aside for the Back button hands the stream on.
    const listening = new AbortController();
    window.addEventListener("pagehide", stop, listening);
    window.addEventListener("pageshow", start, listening);
    document.addEventListener("freeze", stop, listening);
    document.addEventListener("resume", start, listening);
    document.addEventListener("visibilitychange", onVisibility, listening);
    start();
    return () => {
      listening.abort();
      stop();
    };
  }, [client]);

  return connection;
}
