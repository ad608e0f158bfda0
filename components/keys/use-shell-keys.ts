"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { useOverlay } from "@/components/shell/overlays";
import { SECTIONS } from "@/components/shell/sections";
import { selectRow, stepRows } from "./rows";
import { isShortcut } from "./single-keys";
import { useKeys } from "./use-keys";

const SECOND_KEY_WITHIN_MS = 1500;

/** The keys that work on every page. */
export function useShellKeys(): void {
  const router = useRouter();
  const show = useOverlay();

  useKeys(
    {
      "?": () => show("keys"),
      "/": () => {
        const field = document.querySelector<HTMLInputElement>("main input[type=search]");
        if (field?.offsetParent) field.focus();
        else show("palette");
      },
      j: () => stepRows(1),
      k: () => stepRows(-1),
      x: selectRow,
    },
    { out: true },
  );

  useEffect(() => {
    let ledAt = Number.NEGATIVE_INFINITY;

    function onKey(event: KeyboardEvent): void {
      // A browser that fills a form in sends this event without a key.
      if (event.key?.toLowerCase() === "k" && (event.ctrlKey || event.metaKey) && !event.shiftKey) {
        event.preventDefault();
        if (!event.repeat) show((shown) => (shown === "palette" ? null : "palette"));
      }
      if (!event.key || !isShortcut(event)) return;
      const led = event.timeStamp - ledAt < SECOND_KEY_WITHIN_MS;
      const section = led && SECTIONS.find(({ key }) => key === event.key);
      const leads = !led && event.key === "g";
      ledAt = leads ? event.timeStamp : Number.NEGATIVE_INFINITY;
      if (leads || section) event.preventDefault();
      if (section) router.push(section.href);
    }
    // Before the page's own keys, so that the letter after G is not also taken by them.
    window.addEventListener("keydown", onKey, true);
    return () => window.removeEventListener("keydown", onKey, true);
  }, [router, show]);
}
