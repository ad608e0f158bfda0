import type { Outcome } from "@/lib/wake/protocol";

export const SENT: Outcome = { result: "sent" };
export const CLOSED: Outcome = { result: "gone", detail: "Codex no longer has the session open." };
export const QUIT: Outcome = { result: "gone", detail: "Its user has quit the session." };
export const IN_TURN: Outcome = { result: "busy", detail: "It is in a turn." };
export const ASKING: Outcome = { result: "busy", detail: "It is waiting for a person's answer." };
export const QUEUED: Outcome = { result: "busy", detail: "Another message is waiting in Codex's queue." };
export const MOVED_ON: Outcome = {
  result: "busy",
  detail: "Its Codex has opened another session, and may have left this one.",
};
export const JUST_INTERRUPTED: Outcome = { result: "busy", detail: "A person has just interrupted it." };
export const QUEUE_HELD: Outcome = {
  result: "busy",
  detail: "Its last turn was interrupted, so Codex holds its queue until a person's next prompt.",
};
