import type { z } from "zod";
import { LIMITS } from "@/lib/limits/limits";
import { WatchbillError } from "./errors";
import { clip, storable } from "./text";

const MAX_DEPTH = LIMITS.nesting.body;
const MAX_ISSUES_SHOWN = 6;

function cleaned(value: unknown, depth: number): unknown {
  if (typeof value === "string") return storable(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_DEPTH) {
    throw new WatchbillError("invalid_input", `The input nests more than ${MAX_DEPTH} levels deep.`);
  }
  if (Array.isArray(value)) return value.map((item) => cleaned(item, depth + 1));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, cleaned(item, depth + 1)]));
}

function describe({ path, message }: z.core.$ZodIssue): string {
  return clip(path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message, 300);
}

/** Every string comes out fit to store, and a refusal names each field at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(cleaned(input, 0), {
    error: (issue) => (issue.code === "invalid_type" && issue.input === undefined ? "required" : undefined),
  });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, MAX_ISSUES_SHOWN).map(describe);
  throw new WatchbillError(
    "invalid_input",
    faults.reduce((all, fault) => `${all.replace(/\.$/, "")}; ${fault}`),
  );
}
