import type { JsonObject } from "@/lib/core/json";
import type { Rewake } from "@/lib/harnesses/hook-dialect";
import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";
import type { Draft } from "./edit/draft";
import { listAt, valueAt } from "./edit/json-read";
import { appendValue, removeValue, setValue } from "./edit/json-write";
import { hookCommand, isHookCommand, isWaiterCommand, waiterCommand } from "./launcher";
import type { Part, Site } from "./model";

export const HOOKS = "hooks";
const WAITER = "waiter";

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
  /** For an event that is wanted only in some cases. */
  matchers?: Readonly<Record<string, string>>;
  /** The harness knows a hook by its position, so the user's must not move. */
  keepPositions?: boolean;
}

/** Watchbill's handlers in a file of the shape that the harnesses share: the ordinary ones, or the waiters. */
export function ownHooks(draft: Draft, harness: string, name = HOOKS): HookEntry[] {
  return Object.entries(valueAt(draft, [HOOKS]) ?? {}).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((entry, group) =>
      (Array.isArray(entry?.hooks) ? (entry.hooks as JsonObject[]) : []).flatMap((handler, index) =>
        isHookCommand(handler?.command, harness) && isWaiterCommand(handler.command) === (name === WAITER)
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

/** Leaves exactly one handler of its kind on each of `events`. */
function handlersPart(
  { name, path, harness }: { name: string; path: string; harness: string },
  events: readonly string[],
  handlerFor: (event: string) => JsonObject,
  options: HookOptions = {},
): Part {
  const own = (draft: Draft): HookEntry[] => ownHooks(draft, harness, name);

  function install(draft: Draft): void {
    const spare = own(draft).filter(
      (entry, _, all) =>
        !events.includes(entry.event) || entry !== all.find(({ event }) => event === entry.event),
    );
    removeHooks(draft, spare, options);
    const present = own(draft);
    for (const event of events) {
      const handler = { type: "command", ...handlerFor(event) };
      const entry = present.find((known) => known.event === event);
      const matcher = options.matchers?.[event];
      if (!entry) appendValue(draft, [HOOKS, event], { ...(matcher && { matcher }), hooks: [handler] });
      else {
        for (const [key, value] of Object.entries(handler)) {
          setValue(draft, [HOOKS, event, entry.group, "hooks", entry.index, key], value);
        }
      }
    }
  }
  return { name, path, install, remove: (draft) => removeHooks(draft, own(draft), options) };
}

export function hooksPart({ harness, launcher }: Site, path: string, options: HookOptions = {}): Part {
  const handlerFor = (event: string): JsonObject => ({
    command: hookCommand(launcher, harness),
    timeout: TIMEOUTS[event] ?? USUAL_TIMEOUT,
    ...options.fieldsFor?.(event),
  });
  return handlersPart(
    { name: HOOKS, path, harness },
    HOOK_DIALECTS.get(harness)?.events ?? [],
    handlerFor,
    options,
  );
}

export function waiterPart({ harness, launcher }: Site, path: string, { events, handler }: Rewake): Part {
  const command = waiterCommand(launcher, harness);
  return handlersPart({ name: WAITER, path, harness }, events, () => ({ command, ...handler }));
}
