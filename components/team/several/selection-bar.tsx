"use client";

import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { Button } from "@/components/ui/button";
import { lazyDialog } from "@/components/ui/lazy";
import type { SeatView } from "@/lib/seats/views";
import { BULK_KINDS, BULK_LOOKS, type BulkKind } from "./plan";

const BulkDialog = lazyDialog(async () => (await import("./bulk-dialog")).BulkDialog);

export function SelectionBar({ seats, clear }: { seats: readonly SeatView[]; clear(): void }): ReactNode {
  const [kind, setKind] = useState<BulkKind | null>(null);
  useKeys(seats.length > 0 ? { Escape: clear } : {});
  const offered = BULK_KINDS.filter((one) => one !== "unbench" || seats.some((seat) => seat.benched));
  return (
    <>
      {seats.length > 0 && (
        <>
          {/* So that the last row can be scrolled clear of the bar. */}
          <div className="h-28 md:h-12" />
          <section
            data-floating-bar
            aria-label="Selected seats"
            className="fixed inset-x-3 bottom-[calc(var(--phone-nav)+0.75rem)] z-20 mx-auto flex flex-wrap items-center gap-1.5 rounded-xl border border-line-strong bg-surface p-2 shadow-2xl md:w-fit"
          >
            <p role="status" className="mr-auto px-2 font-medium tabular-nums">
              {seats.length} selected
            </p>
            <div className="flex flex-wrap gap-1.5 max-md:order-last max-md:w-full max-md:*:h-9 max-md:*:flex-auto">
              {offered.map((one) => (
                <Button key={one} size="sm" icon={BULK_LOOKS[one].icon} onClick={() => setKind(one)}>
                  {BULK_LOOKS[one].label}
                </Button>
              ))}
            </div>
            <Button variant="ghost" size="sm" icon={X} aria-label="Clear selection" onClick={clear} />
          </section>
        </>
      )}
      {kind && <BulkDialog seats={seats} kind={kind} onClose={() => setKind(null)} />}
    </>
  );
}
