import type { z } from "zod";
import { recordDenial } from "@/lib/audit/record";
import { type Audience, checkAudience } from "@/lib/auth/permissions";
import { refreshRules } from "@/lib/privacy/rules/in-force";
import type { Context } from "./context";
import { isWatchbillError } from "./errors";
import { parseInput } from "./parse-input";

interface OperationSpec<Input extends z.ZodType, Output extends z.ZodType> {
  /** `domain.verb`, as it appears in the audit log. */
  name: string;
  summary: string;
  /** Who may try. Rules that depend on the target are checked in `run`, by throwing `forbidden`. */
  allow: readonly Audience[];
  input: Input;
  output: Output;
  run(ctx: Context, input: z.output<Input>): Promise<z.output<Output>>;
}

export interface Operation<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  (ctx: Context, input: z.input<Input>): Promise<z.output<Output>>;
  spec: Omit<OperationSpec<Input, Output>, "run">;
  /** The same call, for adapters, whose input is whatever came over the wire. */
  invoke(ctx: Context, input: unknown): Promise<z.output<Output>>;
}

/** One operation may call another, and a denial is audited once. */
const audited = new WeakSet<Error>();

/** Checks the caller, validates the input and audits denials, whichever adapter is calling. */
export function defineOperation<Input extends z.ZodType, Output extends z.ZodType>(
  spec: OperationSpec<Input, Output>,
): Operation<Input, Output> {
  async function invoke(ctx: Context, input: unknown): Promise<z.output<Output>> {
    try {
      checkAudience(ctx.caller, spec.allow, spec.name);
      await refreshRules(ctx.home);
      return await spec.run(ctx, parseInput(spec.input, input));
    } catch (error) {
      if (isWatchbillError(error) && error.code === "forbidden" && !audited.has(error)) {
        audited.add(error);
        await recordDenial(ctx, spec.name, error.message);
      }
      throw error;
    }
  }
  return Object.assign((ctx: Context, input: z.input<Input>) => invoke(ctx, input), { spec, invoke });
}
