import type { Role } from "@/lib/auth/caller";

export const ROLE_MEANING: Record<Role, string> = {
  viewer: "Sees levels, counts and states, but none of the agents' text.",
  reader: "Sees everything about the agents, including transcripts, mail, memories and ledgers.",
  operator: "Reads everything, sends mail, and requests recoveries and checkpoints.",
  admin: "Does all that an operator does, and manages people, seats, tokens and settings.",
};
