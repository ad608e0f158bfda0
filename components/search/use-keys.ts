"use client";

import { type RefObject, useEffect } from "react";
import { isShortcut } from "@/components/keys/single-keys";

/** The arrows move between the field and the results' links, and / or Escape returns to the field. */
export function useKeys(
  field: RefObject<HTMLInputElement | null>,
  results: RefObject<HTMLElement | null>,
): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const { key, target } = event;
      if (
        event.isComposing ||
        event.metaKey ||
        event.ctrlKey ||
        event.altKey ||
        !(target instanceof HTMLElement)
      )
        return;
      const stops: (HTMLElement | null)[] = [
        field.current,
        ...(results.current?.querySelectorAll("a") ?? []),
      ];
      const here = stops.indexOf(target);
      const step = here >= 0 && { ArrowDown: here + 1, ArrowUp: here - 1 }[key];
      const returns = (key === "/" && isShortcut(event)) || (key === "Escape" && here > 0);
      const next = returns ? field.current : typeof step === "number" && stops[step];
      if (!next) return;
      event.preventDefault();
      next.focus();
    }
    field.current?.focus();
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [field, results]);
}
