import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { defineOperation, type Operation } from "@/lib/core/operation";
import { MAX_ID_LENGTH, MAX_PATH_LENGTH } from "@/lib/ingest/batch";
import { hostOf } from "@/lib/ingest/sender";

const noNul = (text: string): boolean => !text.includes("\0");

export const NOTHING = z.strictObject({});
export const idField = z.string().min(1).max(MAX_ID_LENGTH).refine(noNul, "An id has no NUL.");
/** A place on the calling machine. The server never opens it. */
export const pathField = z.string().min(1).max(MAX_PATH_LENGTH).refine(noNul, "A path has no NUL.");

interface Spec<Input extends z.ZodType, Output extends z.ZodType> {
  name: string;
  summary: string;
  input: Input;
  output: Output;
  run(ctx: Context, input: z.output<Input>): Promise<z.output<Output>>;
}

/** An operation for a collector. In `run`, `ctx.host` is the calling machine, which only its token can name. */
export function defineLinkOperation<Input extends z.ZodType, Output extends z.ZodType>(
  spec: Spec<Input, Output>,
): Operation<Input, Output> {
  return defineOperation({
    ...spec,
    name: `collector.${spec.name}`,
    allow: ["machine"],
    run: async (ctx, input) => spec.run({ ...ctx, host: await hostOf(ctx) }, input),
  });
}
