"use client";

import { type ReactNode, useState } from "react";
import type { ActionKind } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";
import { ActionDialog } from "./action-dialog";

/** `ask` is what a button does. `dialog` must stay on the page, even if that button goes. */
export function useAsk(seat: SeatView): { ask(kind: ActionKind): void; dialog: ReactNode } {
  const [kind, ask] = useState<ActionKind | null>(null);
  return {
    ask,
    dialog: kind && <ActionDialog key={kind} seat={seat} kind={kind} onClose={() => ask(null)} />,
  };
}
