import { SILENCE_MS, type StreamEvent } from "./change-stream";

/** `claim` asks to hold the stream, `holding` says that a tab does, and `resign` that it no longer does. */
export type TabMessage = { from: number } & (StreamEvent | { kind: "claim" | "holding" | "resign" });

export interface Surroundings {
  /** Different for each tab. Of two that want the stream, the lower gets it. */
  id: number;
  /** To every other tab. */
  post(message: TabMessage): void;
  open(onEvent: (event: StreamEvent) => void): () => void;
}

export interface SharedStream {
  hear(message: TabMessage): void;
  leave(): void;
}

const CLAIM_MS = 100;
const RETRY_MS = 2_000;

/**
 * A browser allows six connections to a server, so one tab holds the stream and passes its events on. The tabs
 * choose it by messages alone, since plain HTTP has no Web Locks. Each change of holder brings a `ready`, after
 * which a page fetches everything, so nothing is missed in between.
 */
export function shareStream(
  { id, post, open }: Surroundings,
  onEvent: (event: StreamEvent) => void,
): SharedStream {
  let close: (() => void) | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let live = false;
  let claiming = false;

  function after(ms: number, next: () => void): void {
    claiming = next === hold;
    clearTimeout(timer);
    timer = setTimeout(next, ms);
  }

  function release(): void {
    close?.();
    close = null;
  }

  function claim(): void {
    live = false;
    post({ from: id, kind: "claim" });
    after(CLAIM_MS, hold);
  }

  function hold(): void {
    post({ from: id, kind: "holding" });
    close = open((event) => {
      post({ from: id, ...event });
      take(event);
    });
  }

  function take(event: StreamEvent): void {
    if (event.kind === "lost") {
      release();
      after(RETRY_MS, claim);
    }
    // To a tab that joins a running stream, the first sign of it is its start.
    onEvent(live || event.kind === "lost" ? event : { kind: "ready" });
    live = event.kind !== "lost";
  }

  function follow(message: TabMessage): void {
    if (message.kind === "resign") claim();
    else if (message.kind === "claim") {
      // If the tab that outbids this one never comes through, this one asks again.
      if (!live && message.from < id) after(RETRY_MS, claim);
      else if (claiming) post({ from: id, kind: "claim" });
    } else {
      after(SILENCE_MS, claim);
      if (message.kind !== "holding") take(message as StreamEvent);
    }
  }

  function hear(message: TabMessage): void {
    if (close) {
      if (message.kind === "resign" || message.kind === "lost") return;
      if (message.kind === "claim" || message.from > id) {
        post({ from: id, kind: live ? "heartbeat" : "holding" });
        return;
      }
      release();
      live = false;
      // Those that followed this tab must know that they may have missed something.
      post({ from: id, kind: "resign" });
    }
    follow(message);
  }

  claim();
  return {
    hear,
    leave() {
      clearTimeout(timer);
      if (close) post({ from: id, kind: "resign" });
      release();
    },
  };
}
