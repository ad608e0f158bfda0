"use client";

import type { ReactNode } from "react";
import { useOwnUnread } from "./use-mail";

/** For the navigation. */
export function UnreadCount(): ReactNode {
  const unread = useOwnUnread();
  if (unread === 0) return null;
  return (
    <span className="ml-1.5 rounded-full bg-accent px-1.5 text-surface text-xs tabular-nums">
      {unread > 99 ? "99+" : unread}
      <span className="sr-only"> unread</span>
    </span>
  );
}
