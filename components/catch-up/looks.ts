import { GitMerge, Mail, Shrink, Zap } from "lucide-react";
import { ACTION_LOOKS, KIND_LOOKS } from "@/components/actions/looks";
import { levelLook } from "@/components/health/looks";
import { CHECK_TITLES, CONFIDENCE_LOOKS } from "@/components/recovery/looks";
import type { StateLook } from "@/components/ui/badge";
import { formatTokens } from "@/components/ui/format";
import type { Mark } from "@/lib/catch-up/views";
import { TROUBLE, weightOf } from "@/lib/catch-up/weight";

export const KINDS: Record<Mark["kind"], StateLook> = {
  level: { ...levelLook("orange"), label: "Levels" },
  compaction: { label: "Compactions", tone: "accent", icon: Shrink },
  recovery: { ...CONFIDENCE_LOOKS.recovered, label: "Recoveries" },
  mail: { label: "Mail", tone: "neutral", icon: Mail },
  merge: { label: "Merges", tone: "green", icon: GitMerge },
  action: { label: "Actions", tone: "neutral", icon: Zap },
};

const MAIL: Record<string, (party: string) => string> = {
  sent: (party) => `Wrote to ${party}`,
  received: (party) => `Mail from ${party}`,
  handover: () => "Wrote a handover",
};

/** Its label says what happened, as a sentence whose subject is the seat. */
export function lookOf(mark: Mark): StateLook {
  const kind = KINDS[mark.kind];
  switch (mark.kind) {
    case "level":
      return { ...levelLook(mark.level), label: `Turned ${mark.level}` };
    case "compaction": {
      const size = mark.tokensBefore ? ` at ${formatTokens(mark.tokensBefore)} tokens` : "";
      return {
        ...kind,
        label: `Compacted${mark.trigger === "manual" ? " on request" : ""}${size}${mark.outcome === "unbriefed" ? ", no brief delivered" : ""}`,
      };
    }
    case "recovery": {
      const checks = mark.unsettled.map((key) => CHECK_TITLES[key].toLowerCase()).join(", ");
      const outcome =
        mark.confidence === "recovered" ? "Recovered" : `Recovery degraded${checks && `: ${checks}`}`;
      const state =
        mark.state === "prepared"
          ? " (not delivered)"
          : mark.state === "self-reported"
            ? " (self-reported)"
            : "";
      return { ...CONFIDENCE_LOOKS[mark.confidence], label: outcome + state };
    }
    case "mail":
      return {
        ...kind,
        label: [MAIL[mark.direction]?.(mark.party), mark.subject].filter(Boolean).join(": "),
      };
    case "merge":
      return { ...kind, label: [`${mark.ref} merged`, mark.title].filter(Boolean).join(": ") };
    case "action": {
      const label = `${KIND_LOOKS[mark.action].label}, asked by ${mark.requestedBy}: ${ACTION_LOOKS[mark.state].label.toLowerCase()}`;
      return { ...kind, label, tone: weightOf(mark) >= TROUBLE ? "red" : "neutral" };
    }
  }
}
