import { authenticate } from "@/lib/auth/authenticate";
import { checkAudience } from "@/lib/auth/permissions";
import { followChanges } from "@/lib/changes/follow";
import { HEARTBEAT_MS } from "@/lib/changes/heartbeat";
import type { Runtime } from "@/lib/core/context";
import { respondWithError } from "./respond";

const encoder = new TextEncoder();

function openStream(runtime: Runtime, admit: () => Promise<void>): ReadableStream<Uint8Array> {
  let open = true;
  let heartbeat: NodeJS.Timeout | undefined;
  let unfollow: (() => void) | undefined;
  const release = (): void => {
    open = false;
    clearInterval(heartbeat);
    unfollow?.();
  };

  return new ReadableStream({
    async start(controller) {
      const send = (event: string, data: unknown): void => {
        if (open) controller.enqueue(encoder.encode(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`));
      };
      const end = (): void => {
        if (open) controller.close();
        release();
      };
      unfollow = await followChanges(runtime.store, {
        onChanges: (changes) => send("changes", changes),
        onFailure: end,
      });
      if (!open) return release();
      // The credential is checked with each beat, so a revoked one loses its stream too.
      heartbeat = setInterval(() => admit().then(() => send("heartbeat", {}), end), HEARTBEAT_MS);
      send("ready", {});
    },
    cancel: release,
  });
}

/** Server-sent events that name what changed. They hold no text: a client fetches what it may see. */
export async function streamChanges(runtime: Runtime, request: Request): Promise<Response> {
  const admit = async (): Promise<void> =>
    checkAudience(
      await authenticate(runtime, request.headers),
      ["viewer", "seat", "machine"],
      "changes.follow",
    );
  try {
    await admit();
  } catch (error) {
    return respondWithError(error);
  }
  return new Response(openStream(runtime, admit), {
    headers: {
      "content-type": "text/event-stream",
      "cache-control": "no-cache, no-transform",
      "x-accel-buffering": "no",
    },
  });
}
