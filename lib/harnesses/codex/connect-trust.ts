import { hash } from "node:crypto";
import type { HookEntry } from "@/lib/connect/hook-entries";

const DEFAULT_CONTEXT_LIMIT = 2500;
const HASHED_FIELDS = ["additionalContextLimit", "command", "statusMessage", "timeout", "type"];

const snakeCase = (event: string): string => event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();

/** Where the user's config.toml keeps the verdict on one hook. */
export function trustPath(file: string, { event, group, index }: HookEntry): string[] {
  return ["hooks", "state", `${file}:${snakeCase(event)}:${group}:${index}`];
}

/** Codex's hash of a hook's definition. Null for one with fields whose part in the hash is not known. */
export function trustHash({ event, matcher, handler }: HookEntry): string | null {
  if (matcher !== undefined || Object.keys(handler).some((key) => !HASHED_FIELDS.includes(key))) return null;
  const { additionalContextLimit: limit, command, statusMessage, timeout, type } = handler;
  const additionalContextLimit = limit === DEFAULT_CONTEXT_LIMIT ? undefined : limit;
  // Keys in alphabetical order.
  const hooks = [{ additionalContextLimit, async: false, command, statusMessage, timeout, type }];
  return `sha256:${hash("sha256", JSON.stringify({ event_name: snakeCase(event), hooks }))}`;
}
