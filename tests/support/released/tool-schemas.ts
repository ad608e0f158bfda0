import { z } from "zod";
import type { Tool } from "@/lib/mcp/tools";

/** With what `tools/list` leaves out to save an agent's context: the bounds of inputs, and the outputs. */
export function toolSchemas(tools: readonly Tool[]) {
  return tools.map(({ name, operation: { spec } }) => ({
    name,
    input: z.toJSONSchema(spec.input, { io: "input", unrepresentable: "any" }),
    output: z.toJSONSchema(spec.output, { io: "output", unrepresentable: "any" }),
  }));
}
