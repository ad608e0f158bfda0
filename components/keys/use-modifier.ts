"use client";

import { useSyncExternalStore } from "react";

const never = (): (() => void) => () => {};

/** What this keyboard calls the key that is held for a command. */
export function useModifier(): string {
  return useSyncExternalStore(
    never,
    () => (/Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl"),
    () => "Ctrl",
  );
}
