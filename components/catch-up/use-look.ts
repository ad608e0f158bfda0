"use client";

import { useEffect } from "react";
import { api } from "@/components/data/api";

/** Tells the server of each time that fresh news is on the screen. A hidden tab is not being looked at. */
export function useLook(shownAt: number): void {
  useEffect(() => {
    if (shownAt === 0) return;
    function note(): void {
      if (document.hidden || !document.hasFocus()) return;
      // A look that goes unnoted only makes the next period longer.
      api("POST", "/catch-up/looks", {}).catch(() => {});
    }
    note();
    window.addEventListener("focus", note);
    return () => window.removeEventListener("focus", note);
  }, [shownAt]);
}
