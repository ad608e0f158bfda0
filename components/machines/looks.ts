import { CircleCheck, CircleDashed, Webhook, WifiOff } from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { MachineView } from "@/lib/machines/views";
import { STATE_WORDS } from "@/lib/machines/wording";

export const MACHINE_LOOKS: Record<MachineView["state"], StateLook> = {
  reporting: { label: STATE_WORDS.reporting, tone: "green", icon: CircleCheck },
  silent: { label: STATE_WORDS.silent, tone: "orange", icon: WifiOff },
  expected: { label: STATE_WORDS.expected, tone: "neutral", icon: CircleDashed },
  unmonitored: { label: STATE_WORDS.unmonitored, tone: "neutral", icon: Webhook },
};
