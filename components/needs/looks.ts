import { BellOff, GitCompareArrows, LifeBuoy, MailX, MessageCircleQuestionMark, Unplug } from "lucide-react";
import { levelLook } from "@/components/health/looks";
import { MACHINE_LOOKS } from "@/components/machines/looks";
import { PRESENCE_LOOKS } from "@/components/seat/looks";
import type { StateLook } from "@/components/ui/badge";
import type { NeedKind, Remedy } from "@/lib/needs/views";

export const NEED_LOOKS: Record<NeedKind, StateLook> = {
  red: levelLook("red"),
  orange: levelLook("orange"),
  collision: { label: "Collision", tone: "orange", icon: GitCompareArrows },
  waiting: PRESENCE_LOOKS.waiting,
  question: { label: "Question", tone: "accent", icon: MessageCircleQuestionMark },
  stuck: PRESENCE_LOOKS.stuck,
  machine: { ...MACHINE_LOOKS.silent, label: "Not heard" },
  hooks: { label: "Silent hooks", tone: "yellow", icon: Unplug },
  wake: { label: "Wakes fail", tone: "red", icon: BellOff },
  degraded: { label: "Degraded", tone: "yellow", icon: LifeBuoy },
  undelivered: { label: "Undelivered", tone: "yellow", icon: MailX },
};

/** `acts` marks those that need the operator role. The others show what a person has to do elsewhere. */
export const REMEDY_LOOKS: Record<Exclude<Remedy, "answer">, { label: string; acts: boolean }> = {
  checkpoint: { label: "Checkpoint", acts: true },
  delegate: { label: "Delegate", acts: true },
  recover: { label: "Recover again", acts: true },
  wake: { label: "Test wake", acts: true },
  release: { label: "Settle lane", acts: true },
  reply: { label: "See request", acts: false },
  inspect: { label: "See last step", acts: false },
  connect: { label: "Show the fix", acts: false },
};
