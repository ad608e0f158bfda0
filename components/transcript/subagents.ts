import { oneLine } from "@/lib/core/text";
import type { SessionView } from "@/lib/sessions/views";
import type { ItemOf } from "./data/use-items";

const STARTERS = new Set(["Task", "Agent", "spawn_agent", "sessions_spawn"]);
/** A shorter id or title turns up by chance. */
const SHORTEST_CLUE = 6;

export function startsSubagent(tool: string): boolean {
  return STARTERS.has(tool);
}

/** The sub-agent that a call started: the one its result names, else the only one that opens with the call's words. */
export function subagentOf<Child extends Pick<SessionView, "externalId" | "title">>(
  children: readonly Child[],
  call: ItemOf<"tool-call">,
  result: ItemOf<"tool-result"> | undefined,
): Child | undefined {
  if (!startsSubagent(call.name)) return undefined;
  const holds = (text: string, clue: string): boolean => clue.length >= SHORTEST_CLUE && text.includes(clue);
  const named = children.find(({ externalId }) => {
    const id = externalId.split(":").at(-1) ?? "";
    return result?.agentId ? result.agentId === id : holds(result?.output ?? "", id);
  });
  if (named || result?.agentId) return named;
  const task = oneLine(call.input);
  const alike = children.filter(({ title }) => holds(task, title?.replace(/…$/, "") ?? ""));
  return alike.length === 1 ? alike[0] : undefined;
}
