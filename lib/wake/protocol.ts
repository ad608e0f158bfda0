import { z } from "zod";
import { messageOf } from "@/lib/core/errors";
import { MAX_ID_LENGTH } from "@/lib/ingest/batch";
import type { Route } from "./routes";

/** What a machine, a waiter or the webhook is to do now. */
export interface Order {
  id: string;
  kind: "wake" | "compact";
  route: Route;
  seatId: string;
  harness: string;
  /** The harness's id for the session. Null only for a webhook. */
  sessionId: string | null;
  /** A wake's prompt: one line of Watchbill's own words, in ASCII. */
  text: string;
}

export const outcomeSchema = z.object({
  /**
   * `sent`: the harness has taken it. `busy`: the session is in a turn or a dialog, or a person is typing, and
   * nothing was sent. `gone`: this route no longer leads to the session. `failed`: it may work another time.
   */
  result: z.enum(["sent", "busy", "gone", "failed"]),
  /** The cause, in a sentence that a viewer may see. */
  detail: z.string().max(2000).optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export type Carry = (order: Order) => Promise<Outcome>;

export function outcomeOf(carry: Carry, order: Order): Promise<Outcome> {
  return carry(order).catch((error: unknown) => ({ result: "failed", detail: messageOf(error) }));
}

export const waiterSchema = z.object({
  harness: z.string().min(1).max(40),
  sessionId: z.string().min(1).max(MAX_ID_LENGTH),
});
export type WaiterRequest = z.infer<typeof waiterSchema>;

/** The server answers a waiter within this time. */
export const WAIT_MS = 45_000;

export const waitAnswerSchema = z.object({
  /** `take`: a wake is due. `stop`: the session has ended. */
  next: z.enum(["wait", "take", "stop"]),
});
export type WaitAnswer = z.infer<typeof waitAnswerSchema>;

/** Without `text` the wake is no longer due. */
export const takenWakeSchema = z.object({ text: z.string().optional() });
export type TakenWake = z.infer<typeof takenWakeSchema>;
