import { z } from "zod";
import { abilitiesSchema } from "@/lib/actions/views";

const abilitySchema = abilitiesSchema.valueType;

/** What delegating would come to, in the modes that depend on the giver. */
export const delegationOptionsSchema = z.object({
  subagent: abilitySchema,
  fresh: z.array(abilitySchema.extend({ harness: z.string(), label: z.string() })),
});
export type DelegationOptions = z.infer<typeof delegationOptionsSchema>;
