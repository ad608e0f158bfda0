import { z } from "zod";

/** From least to most serious. */
export const POLICY_LEVELS = ["yellow", "orange", "red"] as const;
export type PolicyLevel = (typeof POLICY_LEVELS)[number];

const policyKindSchema = z.enum(["refresh", "checkpoint", "recover", "compact"]);
export type PolicyKind = z.infer<typeof policyKindSchema>;

const choice = policyKindSchema.nullable();

/** The action to run on reaching each level. Null is none. */
export const policiesSchema = z.object({ yellow: choice, orange: choice, red: choice });
export type Policies = z.infer<typeof policiesSchema>;
