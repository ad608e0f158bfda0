import { BellOff, Inbox, Megaphone } from "lucide-react";
import type { ReactNode } from "react";
import type { StateLook } from "@/components/ui/badge";
import { WithCode } from "@/components/ui/code";
import { TONE_TEXT } from "@/components/ui/tone";
import { WAKE_LOOKS } from "@/components/wake/looks";
import type { SeatView } from "@/lib/seats/views";
import { EVERYONE } from "./looks";
import type { Draft } from "./use-draft";

function outlookOf({ to, quiet, priority }: Draft, seat: SeatView | undefined): StateLook {
  if (to !== EVERYONE && !seat) return { icon: Inbox, tone: "neutral", label: "It waits in their inbox." };
  if (quiet) return { icon: BellOff, tone: "neutral", label: "Nobody is woken. It waits for the next turn." };
  if (!seat) {
    const wakes = priority === "high";
    const label = wakes
      ? "Wakes every seat that can be woken."
      : "A broadcast wakes nobody unless its priority is high.";
    return { icon: Megaphone, tone: wakes ? "accent" : "neutral", label };
  }
  if (priority === "low" && seat.wake.state === "armed") {
    return { ...WAKE_LOOKS.armed, label: "Wake armed. At low priority it waits a minute for other mail." };
  }
  const look = WAKE_LOOKS[seat.wake.state];
  return { ...look, label: `Wake ${look.label.toLowerCase()}. ${seat.wake.reason}` };
}

/** Whether sending this will make an agent look. */
export function WakeOutlook({ draft, seat }: { draft: Draft; seat: SeatView | undefined }): ReactNode {
  const { icon: Icon, tone, label } = outlookOf(draft, seat);
  return (
    <p className="flex min-w-0 flex-1 gap-1.5 text-muted text-xs">
      <Icon aria-hidden className={`mt-px size-3.5 shrink-0 ${TONE_TEXT[tone]}`} />
      <span className="min-w-0 wrap-anywhere">
        <WithCode text={label} />
      </span>
    </p>
  );
}
