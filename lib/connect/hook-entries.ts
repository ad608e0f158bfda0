import type { JsonObject } from "@/lib/core/json";
import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";
import type { Draft } from "./edit/draft";
import { listAt, valueAt } from "./edit/json-read";
import { appendValue, removeValue, setValue } from "./edit/json-write";
import { hookCommand, isHookCommand } from "./launcher";
import type { Part, Site } from "./model";

export const HOOKS = "hooks";

/** In seconds. Around a compaction the hook may have a whole transcript to archive. */
const TIMEOUTS: Readonly<Record<string, number>> = { SessionStart: 30, PreCompact: 30 };
const USUAL_TIMEOUT = 10;

export interface HookEntry {
  event: string;
  group: number;
  index: number;
  matcher: unknown;
  handler: JsonObject;
}

export interface HookOptions {
  /** Fields of one event's handler, beyond or in place of the usual ones. */
  fieldsFor?(event: string): JsonObject;
  /** The harness knows a hook by its position, so the user's must not move. */
  keepPositions?: boolean;
}

/** Watchbill's handlers in a file of the shape that both harnesses use. */
export function ownHooks(draft: Draft, harness: string): HookEntry[] {
  return Object.entries(valueAt(draft, [HOOKS]) ?? {}).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((entry, group) =>
      (Array.isArray(entry?.hooks) ? (entry.hooks as JsonObject[]) : []).flatMap((handler, index) =>
        isHookCommand(handler?.command, harness)
          ? { event, group, index, matcher: entry.matcher, handler }
          : [],
      ),
    ),
  );
}

function removeHooks(draft: Draft, entries: readonly HookEntry[], { keepPositions }: HookOptions): void {
  for (const { event, group, index } of entries.toReversed()) {
    const path = [HOOKS, event, group, "hooks"];
    const holdsPlace = keepPositions && group < listAt(draft, [HOOKS, event]).length - 1;
    const alone = listAt(draft, path).length === 1;
    if (alone && !holdsPlace) removeValue(draft, path.slice(0, -1), "Watchbill's hook");
    else removeValue(draft, [...path, index], "Watchbill's hook", path.length);
  }
}

export function hooksPart(site: Site, path: string, options: HookOptions = {}): Part {
  const { harness, launcher } = site;
  const events = HOOK_DIALECTS.get(harness)?.events ?? [];

  function install(draft: Draft): void {
    const spare = ownHooks(draft, harness).filter(
      (entry, _, all) =>
        !events.includes(entry.event) || entry !== all.find(({ event }) => event === entry.event),
    );
    removeHooks(draft, spare, options);
    const present = ownHooks(draft, harness);
    for (const event of events) {
      const handler = {
        type: "command",
        command: hookCommand(launcher, harness),
        timeout: TIMEOUTS[event] ?? USUAL_TIMEOUT,
        ...options.fieldsFor?.(event),
      };
      const entry = present.find((own) => own.event === event);
      if (!entry) appendValue(draft, [HOOKS, event], { hooks: [handler] });
      else {
        for (const [key, value] of Object.entries(handler)) {
          setValue(draft, [HOOKS, event, entry.group, "hooks", entry.index, key], value);
        }
      }
    }
  }
  return {
    name: HOOKS,
    path,
    install,
    remove: (draft) => removeHooks(draft, ownHooks(draft, harness), options),
  };
}
