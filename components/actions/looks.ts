import {
  BellRing,
  CircleCheck,
  CircleHelp,
  CircleSlash,
  CircleX,
  Clock,
  Flag,
  Forward,
  LifeBuoy,
  type LucideIcon,
  MailOpen,
  RefreshCw,
  Shrink,
  TimerOff,
} from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { ActionKind, ActionView } from "@/lib/actions/views";

export const ACTION_LOOKS: Record<ActionView["state"], StateLook> = {
  queued: { label: "Queued", tone: "yellow", icon: Clock },
  delivered: { label: "Delivered", tone: "accent", icon: MailOpen },
  done: { label: "Done", tone: "green", icon: CircleCheck },
  failed: { label: "Failed", tone: "red", icon: CircleX },
  cancelled: { label: "Cancelled", tone: "neutral", icon: CircleSlash },
  expired: { label: "Expired", tone: "neutral", icon: TimerOff },
  "not-observed": { label: "Not observed", tone: "neutral", icon: CircleHelp },
};

export const KIND_LOOKS: Record<ActionKind, { label: string; icon: LucideIcon; does: string }> = {
  recover: {
    label: "Recover",
    icon: LifeBuoy,
    does: "Its state, rebuilt from the shared record and from GitHub.",
  },
  refresh: {
    label: "Refresh",
    icon: RefreshCw,
    does: "The agent rereads its issue and stale files, and sums up.",
  },
  checkpoint: {
    label: "Checkpoint",
    icon: Flag,
    does: "The agent saves where its work stands. If it does not, that is drawn from the record.",
  },
  delegate: { label: "Delegate checkpoint", icon: Forward, does: "Its work goes to another agent." },
  compact: { label: "Compact", icon: Shrink, does: "Its harness replaces its context with a summary." },
  wake: { label: "Test wake", icon: BellRing, does: "Starts one short turn, to show that the route works." },
};

export function titleOf({ kind, mode, to }: ActionView): string {
  if (kind !== "delegate") return KIND_LOOKS[kind].label;
  if (mode === "subagent") return "Delegation to a sub-agent";
  return `Delegation to ${mode === "fresh" || !to ? "a fresh agent" : to}`;
}
