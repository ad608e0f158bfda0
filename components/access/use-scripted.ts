import { useSyncExternalStore } from "react";

const neverChanges = (): (() => void) => () => {};

/** False while the page is only the server's HTML, whose buttons do nothing yet. */
export function useScripted(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
