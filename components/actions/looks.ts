import { CircleCheck, CircleSlash, CircleX, Clock, MailOpen, TimerOff } from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { ActionView } from "@/lib/actions/views";

export const ACTION_LOOKS: Record<ActionView["state"], StateLook> = {
  queued: { label: "Queued", tone: "yellow", icon: Clock },
  delivered: { label: "Delivered", tone: "accent", icon: MailOpen },
  done: { label: "Done", tone: "green", icon: CircleCheck },
  failed: { label: "Failed", tone: "red", icon: CircleX },
  cancelled: { label: "Cancelled", tone: "neutral", icon: CircleSlash },
  expired: { label: "Expired", tone: "neutral", icon: TimerOff },
};
