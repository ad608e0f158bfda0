import { z } from "zod";

export const codeViewSchema = z.object({
  /** Shown only this once. */
  code: z.string(),
  /** Null when the machine is to give its own name. */
  name: z.string().nullable(),
  /** The name is in use: the machine that enrols takes over its seats, and its tokens are revoked. */
  replaces: z.boolean(),
  expiresAt: z.string(),
});
export type CodeView = z.infer<typeof codeViewSchema>;

export const enrolledSchema = z.object({ name: z.string(), token: z.string() });

export const pulseSchema = z.object({
  /** The server's. */
  version: z.string(),
  clockOffsetMs: z.number(),
  /** The folders that the machine is to watch. */
  watched: z.array(z.string()),
});
export type Pulse = z.infer<typeof pulseSchema>;

export const machineViewSchema = z.object({
  name: z.string(),
  /** `hooks`: nothing there sends heartbeats. */
  role: z.enum(["server", "collector", "hooks"]),
  /** `expected`: enrolled, and not heard yet. `unmonitored`: it has only hooks. */
  state: z.enum(["reporting", "silent", "expected", "unmonitored"]),
  platform: z.string().nullable(),
  version: z.string().nullable(),
  versionDiffers: z.boolean(),
  /** Its last heartbeat. The figures below are as of then, and null without one. */
  heardAt: z.string().nullable(),
  /** How long the oldest thing that it has not sent had waited. */
  lagMs: z.number().nullable(),
  /** Files that it has not read to their end. */
  backlog: z.number().nullable(),
  spooled: z.object({ batches: z.number(), bytes: z.number() }).nullable(),
  /** How many folders it watches. */
  watching: z.number(),
  /** How far its clock is ahead of the server's. 0 for one that is near enough. */
  clockOffsetMs: z.number(),
  errorCount: z.number(),
  /** They can quote paths and programs, so they need the reader role. */
  errors: z.array(z.string()).nullable(),
  seats: z.array(z.string()),
  removable: z.boolean(),
});
export type MachineView = z.infer<typeof machineViewSchema>;

export const machineListSchema = z.object({
  machines: z.array(machineViewSchema),
  /** The server's. */
  version: z.string(),
});
export type MachineList = z.infer<typeof machineListSchema>;
