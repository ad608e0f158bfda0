import type { Json, JsonObject } from "@/lib/core/json";
import { isObject, objectOf } from "../fields";

const ROLES: ReadonlySet<Json | undefined> = new Set(["user", "assistant", "toolResult", "bashExecution"]);

export function recognises(record: JsonObject): boolean {
  if (typeof record.timestamp !== "string") return false;
  if (record.type === "session") return typeof record.id === "string" && typeof record.cwd === "string";
  return record.type === "message" && ROLES.has(objectOf(record.message).role);
}

function lasting(record: JsonObject): (Json | undefined)[] | null {
  const { message } = record;
  switch (record.type) {
    case "session":
      return [record.id];
    case "message":
      return isObject(message)
        ? [message.timestamp, message.toolCallId, message.command, message.content]
        : null;
    case "compaction":
      return typeof record.summary === "string" ? [record.summary] : null;
    case "model_change":
      return [record.modelId];
    case "thinking_level_change":
      return [record.thinkingLevel];
    default:
      return null;
  }
}

/** Opening an old session rewrites every line of it, with new ids and renamed fields. */
export function essenceOf(record: JsonObject): string | null {
  const fields = lasting(record);
  if (!fields || typeof record.timestamp !== "string") return null;
  try {
    return JSON.stringify([record.type, record.timestamp, ...fields]);
  } catch {
    // Nested too deeply to be written again.
    return null;
  }
}
