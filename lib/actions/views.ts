import { z } from "zod";

export const actionKindSchema = z.enum(["recover", "refresh", "checkpoint", "delegate", "compact", "wake"]);
export type ActionKind = z.infer<typeof actionKindSchema>;

export const delegationModeSchema = z.enum(["seat", "subagent", "fresh"]);

export const actionViewSchema = z.object({
  id: z.string(),
  kind: actionKindSchema,
  /** `not-observed`: the harness was told to compact, and its transcript shows no boundary. */
  state: z.enum(["queued", "delivered", "done", "failed", "cancelled", "expired", "not-observed"]),
  seat: z.string(),
  /** The receiver of a delegation, and of what sort that is. */
  to: z.string().nullable(),
  mode: delegationModeSchema.nullable(),
  /** The harness's id for the session that has to collect it. Null for any. */
  sessionId: z.string().nullable(),
  requestedBy: z.string(),
  /** How far it got, in a sentence without agents' text. */
  detail: z.string(),
  recoveryId: z.string().nullable(),
  checkpointId: z.string().nullable(),
  messageId: z.string().nullable(),
  createdAt: z.string(),
  deliveredAt: z.string().nullable(),
  finishedAt: z.string().nullable(),
  /** When Watchbill stops waiting. Null once it has finished. */
  expiresAt: z.string().nullable(),
  cancellable: z.boolean(),
});
export type ActionView = z.infer<typeof actionViewSchema>;

export const actionListSchema = z.object({
  actions: z.array(actionViewSchema),
  nextCursor: z.string().nullable(),
});
export type ActionList = z.infer<typeof actionListSchema>;

const abilitySchema = z.object({
  /** `now`: the agent will act. `later`: it waits for the agent's next sign of life. `never`: not as things are. */
  works: z.enum(["now", "later", "never"]),
  reason: z.string(),
  /** Commands in it stand between backticks. */
  fix: z.string().nullable(),
});
export type Ability = z.infer<typeof abilitySchema>;

/** What asking a seat for each would come to. A delegation depends on its receiver instead. */
export const abilitiesSchema = z.record(actionKindSchema.exclude(["delegate"]), abilitySchema);
export type Abilities = z.infer<typeof abilitiesSchema>;
