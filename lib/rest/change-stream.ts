import { identify } from "@/lib/auth/authenticate";
import { checkAudience } from "@/lib/auth/permissions";
import { awaitsDatabase, followChanges } from "@/lib/changes/follow";
import { HEARTBEAT_MS } from "@/lib/changes/heartbeat";
import type { Runtime } from "@/lib/core/context";
import { LIMITS } from "@/lib/limits/limits";
import { respondWithError } from "./respond";
import { whileAdmitted } from "./while-admitted";

const encoder = new TextEncoder();

const HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

function openStream(runtime: Runtime): ReadableStream<Uint8Array> {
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
      const end = (): void => {
        if (open) controller.close();
        release();
      };
      const send = (event: string, data: unknown): void => {
        if ((controller.desiredSize ?? 0) < -LIMITS.unreadEvents) end();
        if (open) controller.enqueue(encoder.encode(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`));
      };
      unfollow = await followChanges(runtime.store, {
        onChanges: (changes) => send("changes", changes),
        onFailure: end,
      });
      if (!open) return release();
      // Silence makes a page say that it is no longer live.
      heartbeat = setInterval(() => awaitsDatabase(runtime.store) || send("heartbeat", {}), HEARTBEAT_MS);
      send("ready", {});
    },
    cancel: release,
  });
}

async function dispatch(runtime: Runtime, request: Request): Promise<Response> {
  const { holder, caller } = await identify(runtime, request.headers);
  checkAudience(caller, ["viewer", "seat", "machine"], "changes.follow");
  return whileAdmitted(
    runtime,
    request,
    holder,
    async () => new Response(openStream(runtime), { headers: HEADERS }),
  );
}

/** Server-sent events that name what changed. They hold no text: a client fetches what it may see. */
export function streamChanges(runtime: Runtime, request: Request): Promise<Response> {
  return dispatch(runtime, request).catch(respondWithError);
}
