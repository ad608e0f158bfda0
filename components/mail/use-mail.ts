"use client";

import { useEffect, useSyncExternalStore } from "react";
import { api, withQuery } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { type Follows, type PagedList, useApi, usePagedApi, useWrite } from "@/components/data/use-api";
import type { ThreadMessage, ThreadView } from "@/lib/mail/threads/views";
import type { Place } from "./place";

const MAIL: Follows = { topics: ["mail"] };

export function useThreads({ of, box }: Pick<Place, "of" | "box">): PagedList<ThreadView> {
  return usePagedApi(withQuery("/threads", { of, box }), "threads", MAIL);
}

/** Newest first. */
export function useThread(id: string): PagedList<ThreadMessage> {
  return usePagedApi(`/threads/${encodeURIComponent(id)}`, "messages", MAIL);
}

export function useOwnUnread(): number {
  return useApi<{ unread: number }>("/mail/unread", MAIL, { enabled: useMe().mayRead }).data?.unread ?? 0;
}

function onVisibilityChange(notify: () => void): () => void {
  document.addEventListener("visibilitychange", notify);
  return () => document.removeEventListener("visibilitychange", notify);
}

/** Marks read those sent to the person who is looking. A tab in the background is not being looked at. */
export function useMarkOwnRead(messages: readonly ThreadMessage[]): void {
  const visible = useSyncExternalStore(
    onVisibilityChange,
    () => !document.hidden,
    () => false,
  );
  const { mutate } = useWrite((messageId: string[]) => api("POST", "/mail/read", { messageId }));
  const unread = messages.flatMap(({ id, mine }) => (mine.unread ? [id] : [])).join(" ");
  useEffect(() => {
    if (visible && unread) mutate(unread.split(" "));
  }, [visible, unread, mutate]);
}
