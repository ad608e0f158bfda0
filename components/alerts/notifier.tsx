"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { countOwners } from "@/components/needs/lines";
import { useNeeds } from "@/components/needs/use-needs";
import type { NeedView } from "@/lib/needs/views";
import { announcementOf, notify } from "./notification";
import { markNotified, notifiedUpTo, useOptIn } from "./opt-in";

/** Between two notifications. The alerts that come meanwhile share the second. */
const APART_MS = 10_000;

/** Next writes the title anew at each navigation, so the count is put back whenever it does. */
function useTitleCount(count: number): void {
  useEffect(() => {
    if (count === 0) return;
    const prefix = `(${count}) `;
    function apply(): void {
      if (document.title && !document.title.startsWith(prefix)) document.title = prefix + document.title;
    }
    apply();
    const observer = new MutationObserver(apply);
    // Not the head alone: a title that is streamed in after the page lands in the body.
    observer.observe(document.documentElement, { subtree: true, childList: true, characterData: true });
    return () => {
      observer.disconnect();
      if (document.title.startsWith(prefix)) document.title = document.title.slice(prefix.length);
    };
  }, [count]);
}

/** True in one of the tabs that want it, until that one closes. The lock also keeps the browser from freezing that tab. */
function useOnlyTab(wanted: boolean): boolean {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (!wanted) return;
    const leaving = new AbortController();
    const { signal } = leaving;
    const hold = (): Promise<unknown> | undefined => {
      if (signal.aborted) return;
      setHeld(true);
      return new Promise((release) => signal.addEventListener("abort", release));
    };
    navigator.locks.request("watchbill-notifications", { signal }, hold).catch(() => {});
    return () => {
      leaving.abort();
      setHeld(false);
    };
  }, [wanted]);
  return held;
}

function unannounced(needs: readonly NeedView[]): NeedView[] {
  const upTo = notifiedUpTo();
  return needs.filter(({ alertedAt, snooze }) => upTo !== null && !snooze && alertedAt && alertedAt > upTo);
}

function useNotifications(needs: readonly NeedView[]): void {
  const { push } = useRouter();
  const mine = useOnlyTab(useOptIn() === "on");
  const shownAt = useRef(Number.NEGATIVE_INFINITY);
  useEffect(() => {
    if (!mine) return;
    function announce(): void {
      const news = unannounced(needs);
      if (news.length === 0) return;
      shownAt.current = performance.now();
      markNotified(news);
      notify(announcementOf(news), news.map(({ id }) => id).join(), push);
    }
    const wait = shownAt.current + APART_MS - performance.now();
    // Not by a timer, which a hidden tab may put off.
    if (wait <= 0) return announce();
    const timer = setTimeout(announce, wait);
    return () => clearTimeout(timer);
  }, [mine, needs, push]);
}

/** Draws nothing. It keeps the count in the tab's title, and shows the browser's notifications. */
export function AlertNotifier(): ReactNode {
  const needs = useNeeds().data?.needs ?? [];
  const { seats, machines } = countOwners(needs);
  useTitleCount(seats + machines);
  useNotifications(needs);
  return null;
}
