"use client";

import { type ReactNode, useState } from "react";
import { lazyDialog } from "@/components/ui/lazy";
import type { ActionKind } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";

const ActionDialog = lazyDialog(async () => (await import("./action-dialog")).ActionDialog);

/** `ask` is what a button does. `dialog` must stay on the page, even if that button goes. */
export function useAsk(seat: SeatView): { ask(kind: ActionKind): void; dialog: ReactNode } {
  const [kind, ask] = useState<ActionKind | null>(null);
  return {
    ask,
    dialog: kind && <ActionDialog key={kind} seat={seat} kind={kind} onClose={() => ask(null)} />,
  };
}
