"use client";

import { useEffect } from "react";
import { api } from "@/components/data/api";
import { CLOCK_REFRESH_MS } from "@/components/data/use-api";

/** Tells the server of each time that fresh news is on the screen. A hidden tab is not being looked at. */
export function useLook(shownAt: number, refetch: () => unknown): void {
  useEffect(() => {
    if (shownAt === 0) return;
    function note(): void {
      if (document.hidden || !document.hasFocus()) return;
      // Old news is no look at what came since. A look that goes unnoted only makes the next period longer.
      if (Date.now() - shownAt > CLOCK_REFRESH_MS) refetch();
      else api("POST", "/catch-up/looks", {}).catch(() => {});
    }
    note();
    window.addEventListener("focus", note);
    return () => window.removeEventListener("focus", note);
  }, [shownAt, refetch]);
}
