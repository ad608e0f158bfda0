import { z } from "zod";
import { abilitiesSchema, actionViewSchema } from "@/lib/actions/views";
import { githubFailureSchema, refFactsSchema } from "@/lib/github/model";
import {
  contextUseSchema,
  forecastSchema,
  levelSchema,
  recommendationSchema,
  thresholdsSchema,
} from "@/lib/health/model";
import { claimViewSchema, collisionViewSchema } from "@/lib/lanes/views";
import { seatNeedSchema } from "@/lib/needs/views";
import { confidenceSchema, recoveryStateSchema } from "@/lib/recovery/views";
import { wakeViewSchema } from "@/lib/wake/views";

export const presenceSchema = z.enum([
  "working",
  "waiting",
  "stuck",
  "rate-limited",
  "idle",
  "offline",
  "never-connected",
  "unknown",
]);
export type Presence = z.infer<typeof presenceSchema>;

const laneViewSchema = z.object({
  repo: z.string().nullable(),
  number: z.number().nullable(),
  branch: z.string().nullable(),
  /** The seat holds a claim on it, which a delegation may have brought `from` another. */
  claimed: z.boolean(),
  from: z.string().nullable(),
  /** From the cache. Null until GitHub has answered, and for a branch without a pull request. */
  github: refFactsSchema
    .pick({ ref: true, type: true, title: true, url: true, state: true, review: true, ci: true })
    .nullable(),
  readAt: z.string().nullable(),
  failure: githubFailureSchema.nullable(),
});
export type LaneView = z.infer<typeof laneViewSchema>;

/** A roster entry. Its session is the worst live one, else the latest. */
const seatViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  harness: z.string(),
  model: z.string().nullable(),
  host: z.string(),
  project: z.object({ id: z.string(), name: z.string(), repo: z.string().nullable() }),
  presence: presenceSchema,
  /** It has called Watchbill with its own credential, as against only being watched. */
  connected: z.boolean(),
  hooks: z.object({
    /** `installed` until they are heard; `silent` when the transcript grows without them. */
    state: z.enum(["none", "installed", "active", "silent"]),
    reason: z.string(),
    /** Commands in it stand between backticks. */
    fix: z.string().nullable(),
    /** No hook of this harness is heard from the machine, so the fault is shown once, for the team. */
    wholeMachine: z.boolean(),
  }),
  lastActivityAt: z.string().nullable(),
  sessionId: z.string().nullable(),
  liveSessions: z.number(),
  lane: laneViewSchema.nullable(),
  /** Those that it holds, and those that it has handed on lately. */
  claims: z.array(claimViewSchema),
  collisions: z.array(collisionViewSchema),
  health: z.object({
    level: z.enum([...levelSchema.options, "unknown"]),
    reason: z.string(),
    recommendation: recommendationSchema.nullable(),
    /** The session has ended, so this is how it stood then. */
    past: z.boolean(),
    tooLittleEvidence: z.boolean(),
    recoveryArmed: z.boolean(),
    context: contextUseSchema.nullable(),
    /** Null when there is too little to go on, and once the session has ended. */
    forecast: forecastSchema.nullable(),
    /** Recent context sizes, oldest first. Null marks a compaction. */
    sparkline: z.array(z.number().nullable()),
  }),
  /** Why a person should look now, without agents' text. The roster is sorted by `rank`, highest first. */
  attention: z.object({
    rank: z.number(),
    reasons: z.array(z.string()),
    /** Those of the reasons that a person has to see to. */
    needs: z.array(seatNeedSchema),
  }),
  unread: z.number(),
  wake: wakeViewSchema,
  /** It is not woken for new work. */
  benched: z.boolean(),
  abilities: abilitiesSchema,
  /** `text` is null for a caller who may not read it. */
  lastLedger: z
    .object({
      id: z.string(),
      confidence: confidenceSchema,
      state: recoveryStateSchema,
      at: z.string(),
      text: z.string().nullable(),
    })
    .nullable(),
  /** Those asked of this seat that are still queued or delivered. */
  openActions: z.array(actionViewSchema),
});
export type SeatView = z.infer<typeof seatViewSchema>;

export const seatListSchema = z.object({ seats: z.array(seatViewSchema), nextCursor: z.string().nullable() });
export type SeatList = z.infer<typeof seatListSchema>;

export const seatDetailSchema = seatViewSchema.extend({
  dir: z.string().nullable(),
  /** Its sessions are also written to plain files. */
  conversations: z.boolean(),
  formerNames: z.array(z.string()),
  limitOverride: z.number().nullable(),
  thresholdOverrides: thresholdsSchema.partial(),
  /** Those in force: the team's, with this seat's overrides. */
  thresholds: thresholdsSchema,
});
export type SeatDetail = z.infer<typeof seatDetailSchema>;

export const addedSeatSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** Shown this once. */
  token: z.string(),
  /** The name the collector had given the seat, when the checkout already had one. */
  renamedFrom: z.string().nullable(),
  /** An older seat of the same checkout and harness, which keeps receiving its transcripts. */
  sharesCheckoutWith: z.string().nullable(),
});

export const directoryEntrySchema = z.object({
  id: z.string(),
  name: z.string(),
  harness: z.string(),
  host: z.string(),
  dir: z.string().nullable(),
  project: z.string(),
  sessions: z.number(),
  lastActivityAt: z.string().nullable(),
  createdAt: z.string(),
  benched: z.boolean(),
  archived: z.boolean(),
});
export type DirectoryEntry = z.infer<typeof directoryEntrySchema>;

export const teamThresholdsSchema = z.object({
  thresholds: thresholdsSchema,
  defaults: thresholdsSchema,
  /** The seats that have some of their own. */
  seats: z.array(z.object({ name: z.string(), overrides: thresholdsSchema.partial() })),
});
export type TeamThresholds = z.infer<typeof teamThresholdsSchema>;
