"use client";

import { useSyncExternalStore } from "react";
import type { NeedView } from "@/lib/needs/views";

/** There while this browser wants notifications. It holds the time, by the server's clock, of the last alert that it showed. */
const KEY = "watchbill.notified-up-to";
const CHANGED = "watchbill-opt-in";

export type OptIn = "on" | "off" | "blocked" | "unsupported";

/** Null while they are off. A browser that blocks storage throws, and then they are. */
export function notifiedUpTo(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export function markNotified(needs: readonly NeedView[]): void {
  const times = [notifiedUpTo() ?? "", ...needs.map(({ alertedAt }) => alertedAt ?? "")];
  localStorage.setItem(KEY, times.sort().at(-1) ?? "");
}

function current(): OptIn {
  if (!isSecureContext || !("Notification" in window) || !navigator.locks) return "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && notifiedUpTo() !== null ? "on" : "off";
}

/** The needs on the page are known already, and are not announced. */
export async function optIn(known: readonly NeedView[]): Promise<void> {
  if ((await Notification.requestPermission()) === "granted") markNotified(known);
  window.dispatchEvent(new Event(CHANGED));
}

export function optOut(): void {
  localStorage.removeItem(KEY);
  window.dispatchEvent(new Event(CHANGED));
}

function subscribe(onChange: () => void): () => void {
  const listening = new AbortController();
  // The permission is changed outside the page, which then gets the focus back.
  for (const type of [CHANGED, "storage", "focus"])
    window.addEventListener(type, onChange, { signal: listening.signal });
  return () => listening.abort();
}

export function useOptIn(): OptIn {
  return useSyncExternalStore(subscribe, current, () => "off");
}
