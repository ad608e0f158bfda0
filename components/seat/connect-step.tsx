"use client";

import { Plug, Unplug } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge, type StateLook } from "@/components/ui/badge";
import { lazyDialog } from "@/components/ui/lazy";
import type { SeatView } from "@/lib/seats/views";

const ConnectDialog = lazyDialog(async () => (await import("./connect-dialog")).ConnectDialog);

/** What a person has yet to do for the seat, if anything. */
export function stepOf({ hooks, connected }: SeatView): StateLook | null {
  if (hooks.state === "silent") {
    return { label: "Hooks silent", tone: hooks.wholeMachine ? "neutral" : "yellow", icon: Unplug };
  }
  return hooks.state === "none" && (hooks.fix || !connected)
    ? { label: "Connect", tone: "accent", icon: Plug }
    : null;
}

/** Small enough for a roster row. Its dialog stays open to show that the step has worked. */
export function ConnectStep({ seat }: { seat: SeatView }): ReactNode {
  const [open, setOpen] = useState(false);
  const step = stepOf(seat);
  return (
    <>
      {step && (
        <button
          type="button"
          title={seat.hooks.reason}
          aria-label={`${step.label}: ${seat.name}`}
          className="flex h-5 shrink-0 items-center rounded text-accent text-xs hover:underline"
          onClick={() => setOpen(true)}
        >
          {seat.hooks.state === "silent" ? <Badge tone={step.tone}>{step.label}</Badge> : step.label}
        </button>
      )}
      {open && <ConnectDialog seat={seat} onClose={() => setOpen(false)} />}
    </>
  );
}
