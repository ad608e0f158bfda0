import { z } from "zod";

/** From least to most trusted. Each role may do all that those before it may. */
export const ROLES = ["viewer", "reader", "operator", "admin"] as const;
export const roleSchema = z.enum(ROLES);
export type Role = z.infer<typeof roleSchema>;

export interface SeatCaller {
  kind: "seat";
  /** The seat's id. */
  id: string;
  name: string;
  /** The harness's id for the calling session, when the client gave one that belongs to this seat. */
  sessionId: string | null;
}

/** Always drawn from a credential, never from an argument. */
export type Caller =
  | { kind: "person"; id: string; name: string; role: Role }
  | { kind: "script"; id: string; name: string; role: Role }
  | SeatCaller
  | { kind: "machine"; name: string; host: string }
  | { kind: "system"; name: string }
  | { kind: "anonymous"; name: string };

export const ANONYMOUS: Caller = { kind: "anonymous", name: "anonymous" };
