"use client";

import { useEffect, useEffectEvent } from "react";
import { isShortcut } from "./single-keys";

/** Single keys for a page. They come before the shell's, which listens further `out`, on the window. */
export function useKeys(keys: Record<string, () => void>, { out }: { out?: boolean } = {}): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!Object.hasOwn(keys, event.key) || !isShortcut(event)) return;
    event.preventDefault();
    keys[event.key]?.();
  });
  useEffect(() => {
    const target: GlobalEventHandlers = out ? window : document;
    const listener = (event: KeyboardEvent): void => onKey(event);
    target.addEventListener("keydown", listener);
    return () => target.removeEventListener("keydown", listener);
  }, [out]);
}
