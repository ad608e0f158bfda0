"use client";

import type { ReactNode } from "react";
import { useOwnUnread } from "./use-mail";

/** For the navigation. */
export function UnreadCount(): ReactNode {
  const unread = useOwnUnread();
  if (unread === 0) return null;
  return (
    <span className="inline-block min-w-4 rounded-full bg-accent px-1 text-center text-surface text-xs tabular-nums max-sm:absolute max-sm:-top-1.5 max-sm:-right-1.5 sm:ml-1.5">
      {unread > 99 ? "99+" : unread}
      <span className="sr-only"> unread</span>
    </span>
  );
}
