import { Bell, BellDot, BellMinus, BellOff, BellRing, CircleCheck, CircleX, Send } from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { WakeRoute } from "@/lib/wake/routes";
import type { SeatWakeView, WakeView } from "@/lib/wake/views";

export const WAKE_LOOKS: Record<WakeView["state"], StateLook> = {
  off: { label: "Off", tone: "neutral", icon: BellOff },
  armed: { label: "Armed", tone: "green", icon: Bell },
  pending: { label: "Pending", tone: "accent", icon: BellRing },
  suppressed: { label: "Held", tone: "yellow", icon: BellMinus },
  failing: { label: "Failing", tone: "red", icon: BellDot },
};

export const ATTEMPT_LOOKS: Record<SeatWakeView["attempts"][number]["state"], StateLook> = {
  sent: { label: "Sent", tone: "accent", icon: Send },
  delivered: { label: "Delivered", tone: "green", icon: CircleCheck },
  failed: { label: "Failed", tone: "red", icon: CircleX },
};

/** `short` is for a roster row. */
export const ROUTE_NAMES: Record<WakeRoute, { name: string; short: string }> = {
  rewake: { name: "Rewake hook", short: "hook" },
  "codex-queue": { name: "Codex queue", short: "queue" },
  "openclaw-gateway": { name: "OpenClaw gateway", short: "gateway" },
  tmux: { name: "tmux", short: "tmux" },
  webhook: { name: "Webhook", short: "webhook" },
};
