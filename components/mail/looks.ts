import {
  Ban,
  Check,
  CheckCheck,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CircleX,
  ClockAlert,
  Mail,
} from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { TaskState } from "@/lib/mail/task-rules";
import type { RecipientView } from "@/lib/mail/threads/views";

export const READ_LOOKS: Record<RecipientView["state"], StateLook> = {
  unseen: { label: "Unseen", tone: "accent", icon: Mail },
  listed: { label: "Listed", tone: "accent", icon: Check },
  read: { label: "Read", tone: "green", icon: CheckCheck },
};

export const TASK_LOOKS: Record<TaskState, StateLook> = {
  Submitted: { label: "Not started", tone: "neutral", icon: Circle },
  Working: { label: "Working", tone: "accent", icon: CircleDot },
  InputRequired: { label: "Needs input", tone: "yellow", icon: CircleHelp },
  AuthRequired: { label: "Needs access", tone: "yellow", icon: CircleHelp },
  Blocked: { label: "Blocked", tone: "orange", icon: Ban },
  Completed: { label: "Completed", tone: "green", icon: CircleCheck },
  Failed: { label: "Failed", tone: "red", icon: CircleX },
  Rejected: { label: "Rejected", tone: "red", icon: CircleX },
  Canceled: { label: "Cancelled", tone: "neutral", icon: Ban },
  Expired: { label: "Expired", tone: "neutral", icon: ClockAlert },
  Unknown: { label: "Unknown", tone: "neutral", icon: CircleDashed },
};

export const EVERYONE = "AGENT:*";

export function nameOf(address: string): string {
  return address === EVERYONE ? "everyone" : address.replace(/^@/, "");
}
