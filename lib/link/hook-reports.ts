import type { Env } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import { ERRANDS } from "@/lib/hooks/client/errands";
import { type Line, Refusal } from "@/lib/hooks/client/line";
import { replaySpool } from "@/lib/hooks/client/replay";
import { openSpool } from "@/lib/hooks/client/spool";
import type { Duty } from "./duty";
import { isFinal } from "./remote/faults";
import type { Send } from "./remote/wire";

/** A hook also spools when the server is only slow, which no cue announces. */
const LOOK_MS = 15_000;

/** Sends what this machine's hooks could not, without waiting for the next hook: a session that has ended has none. */
export function replayingHooks(env: Env, send: Send, signal: AbortSignal): Duty {
  const line: Line = {
    send: <T>(path: string, body?: object) =>
      send<T>({ path, body, signal }).catch((cause: unknown) => {
        throw isFinal(cause) ? new Refusal(messageOf(cause), { cause }) : cause;
      }),
  };
  const spool = openSpool(env, "machine");
  return {
    what: "send the reports that hooks have spooled",
    on: [],
    run: () =>
      replaySpool(
        line,
        async () => ERRANDS,
        spool.entries(),
        () => !signal.aborted,
      ).then(() => LOOK_MS),
  };
}
