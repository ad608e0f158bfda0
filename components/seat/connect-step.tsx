"use client";

import { Plug, Unplug } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type StateLook, StateText } from "@/components/ui/badge";
import { TONE_TEXT } from "@/components/ui/tone";
import type { SeatView } from "@/lib/seats/views";
import { ConnectDialog } from "./connect-dialog";

/** What a person has yet to do for the seat, if anything. */
export function stepOf({ hooks, connected }: SeatView): StateLook | null {
  if (hooks.state === "silent") {
    return { label: "Hooks silent", tone: hooks.wholeMachine ? "neutral" : "yellow", icon: Unplug };
  }
  return hooks.state === "none" && (hooks.fix || !connected)
    ? { label: "Connect", tone: "accent", icon: Plug }
    : null;
}

/** One line, in place of `children` while there is a step to take. */
export function ConnectStep({ seat, children }: { seat: SeatView; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  const step = stepOf(seat);
  return (
    <>
      {step ? (
        <button
          type="button"
          title={seat.hooks.reason}
          aria-label={`${step.label}: ${seat.name}`}
          className={`flex text-xs hover:underline ${step.tone === "neutral" ? "text-muted" : TONE_TEXT[step.tone]}`}
          onClick={() => setOpen(true)}
        >
          <StateText look={step} />
        </button>
      ) : (
        children
      )}
      {open && <ConnectDialog seat={seat} onClose={() => setOpen(false)} />}
    </>
  );
}
