import { json } from "node:stream/consumers";
import { z } from "zod";
import type { Crew } from "../agents/crew";
import { freshStartSchema } from "../agents/fresh";
import { type LocalServer, serveLocally } from "./local-server";

export const WAKE_PATH = "/wake";
export const START_PATH = "/start";

const wakeSchema = z.object({
  seat: z.object({ id: z.string() }),
  text: z.string(),
  actions: z.array(z.unknown()),
});

/** How other processes reach the simulated agents: a seat's webhook, and the launchers of fresh agents. */
export function startRelay(crew: () => Crew | undefined): Promise<LocalServer> {
  // The webhook is down until somebody asks an action of its seat.
  let mended = false;
  return serveLocally(async (request) => {
    const given = await json(request);
    if (request.url === START_PATH) {
      await crew()?.start(freshStartSchema.parse(given));
      return { body: {} };
    }
    const { seat, text, actions } = wakeSchema.parse(given);
    mended ||= actions.length > 0;
    return { status: mended && crew()?.wake(seat.id, text) ? 202 : 502, body: {} };
  });
}
