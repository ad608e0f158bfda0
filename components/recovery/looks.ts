import { CircleCheck, CircleMinus, CircleSlash, CircleX, ShieldAlert, ShieldCheck } from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { CheckView, RecoveryView } from "@/lib/recovery/views";

export const CONFIDENCE_LOOKS: Record<RecoveryView["confidence"], StateLook> = {
  recovered: { label: "Recovered", tone: "green", icon: ShieldCheck },
  degraded: { label: "Degraded", tone: "orange", icon: ShieldAlert },
};

export const CHECK_LOOKS: Record<CheckView["status"], StateLook> = {
  ok: { label: "OK", tone: "green", icon: CircleCheck },
  empty: { label: "Empty", tone: "neutral", icon: CircleMinus },
  failed: { label: "Failed", tone: "red", icon: CircleX },
  skipped: { label: "Skipped", tone: "yellow", icon: CircleSlash },
};

export const CHECK_TITLES: Record<CheckView["key"], string> = {
  mailbox: "Mailbox",
  "sunset-body": "Handover",
  outbox: "Commitments",
  recency: "Recent turns",
  semantic: "Earlier decisions",
  "live-state": "Live state",
  direction: "Direction",
  reading: "Required reading",
};

const OCCASIONS: Record<NonNullable<RecoveryView["occasion"]>, string | null> = {
  compaction: "After a compaction",
  resume: "After a resume",
  start: "At a start with a handover waiting",
  delegation: "After a delegation",
  request: null,
};

export function originOf({ state, occasion, requestedBy }: RecoveryView): string {
  if (state === "self-reported") return "Self-reported";
  return (occasion && OCCASIONS[occasion]) ?? `Asked for by ${requestedBy}`;
}
