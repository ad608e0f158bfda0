"use client";

import type { ReactNode } from "react";
import { KIND_LOOKS } from "@/components/actions/looks";
import { useAsk } from "@/components/actions/use-ask";
import { useMe } from "@/components/data/me";
import { seatPath } from "@/components/seat/looks";
import { StateBadge, StateText } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Popover, usePopup } from "@/components/ui/popup";
import type { SeatView } from "@/lib/seats/views";
import { ROUTE_NAMES, WAKE_LOOKS } from "./looks";
import { WakeFacts, WakeReason } from "./wake-facts";

/** A seat's wake state and route on one line, or `dense` on two short ones, which opens on the rest. */
export function WakePopover({ seat, dense }: { seat: SeatView; dense?: boolean }): ReactNode {
  const { mayAct } = useMe();
  const { ask, dialog } = useAsk(seat);
  const { trigger, opened } = usePopup("dialog");
  const { wake } = seat;
  const look = WAKE_LOOKS[wake.state];
  const label = wake.route
    ? `${look.label} · ${ROUTE_NAMES[wake.route].short}`
    : `Wake ${look.label.toLowerCase()}`;

  function test(): void {
    // The dialog hands focus back to what held it, and the popover will be gone by then.
    opened?.anchor.focus();
    opened?.onClose();
    ask("wake");
  }

  return (
    <>
      <button
        type="button"
        {...trigger}
        title={wake.reason}
        aria-label={label}
        className="flex min-w-0 max-w-full justify-self-start rounded text-muted text-xs hover:text-ink hover:underline max-md:py-1"
      >
        {dense ? (
          <span className="grid min-w-0 text-left">
            <StateText look={look} />{" "}
            {wake.route && <span className="truncate">{ROUTE_NAMES[wake.route].short}</span>}
          </span>
        ) : (
          <StateText look={{ ...look, label }} />
        )}
      </button>
      {opened && (
        <Popover {...opened} label={`Wake: ${seat.name}`} className="w-80">
          <div className="grid grid-cols-1 gap-3 p-3">
            <p className="flex items-center justify-between gap-2 font-medium">
              <span className="truncate">Waking {seat.name}</span> <StateBadge look={look} />
            </p>
            <WakeReason wake={wake} />
            <WakeFacts wake={wake} />
          </div>
          <div className="flex justify-end gap-1.5 border-t px-3 py-2">
            <ButtonLink
              size="sm"
              variant="ghost"
              prefetch={false}
              href={seatPath(seat.name, "/wake")}
              onClick={opened.onClose}
            >
              Attempts and settings
            </ButtonLink>

            {mayAct && (
              <Button size="sm" icon={KIND_LOOKS.wake.icon} onClick={test}>
                Test wake
              </Button>
            )}
          </div>
        </Popover>
      )}
      {dialog}
    </>
  );
}
