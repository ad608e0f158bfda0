import type { Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Tool } from "./tools";

/** Enforced on every call, and explained when broken. Listing them would only cost each agent context. */
const UNLISTED = [
  "$schema",
  "additionalProperties",
  "minLength",
  "maxLength",
  "maxItems",
  "minimum",
  "pattern",
];
const LARGEST_LISTED_MAXIMUM = 1000;

function abridge(key: string, value: unknown): unknown {
  const isKeyword = typeof value !== "object";
  if (isKeyword && UNLISTED.includes(key)) return undefined;
  return key === "maximum" && Number(value) > LARGEST_LISTED_MAXIMUM ? undefined : value;
}

export function describeTool({ name, operation, description, readOnly }: Tool): ListedTool {
  const schema = z.toJSONSchema(operation.spec.input, { io: "input" });
  return {
    name,
    description: description ?? operation.spec.summary,
    inputSchema: JSON.parse(JSON.stringify(schema, abridge)),
    annotations: readOnly && { readOnlyHint: true },
  };
}
