import { z } from "zod";

const laneFields = {
  /** As `claim_lane` and `release_lane` take it: `owner/name#12`, or a branch. */
  lane: z.string(),
  repo: z.string().nullable(),
  number: z.number().nullable(),
  branch: z.string().nullable(),
};

export const claimViewSchema = z.object({
  ...laneFields,
  state: z.enum(["held", "handed-over"]),
  /** The seats that it came from and went to, by a delegation. */
  from: z.string().nullable(),
  to: z.string().nullable(),
  actionId: z.string().nullable(),
  /** When it was claimed, or handed over. */
  at: z.string(),
});
export type ClaimView = z.infer<typeof claimViewSchema>;

export const collisionViewSchema = z.object({
  id: z.string(),
  ...laneFields,
  /** The one that has been there longest comes first. */
  seats: z.array(z.string()),
  since: z.string(),
});
export type CollisionView = z.infer<typeof collisionViewSchema>;

export const holderViewSchema = z.object({
  seat: z.string(),
  by: z.enum(["claim", "edits"]),
  /** An offline seat keeps its claim, and collides with nobody. */
  live: z.boolean(),
  since: z.string(),
  from: z.string().nullable(),
});
export type HolderView = z.infer<typeof holderViewSchema>;

export const laneListSchema = z.object({
  lanes: z.array(z.object({ ...laneFields, holders: z.array(holderViewSchema), collision: z.boolean() })),
  /** Those of the lanes on this page. */
  collisions: z.array(collisionViewSchema),
  nextCursor: z.string().nullable(),
});
