"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { useOwnUnread } from "./use-mail";

/** For the navigation. */
export function UnreadCount({ className }: { className: string }): ReactNode {
  const unread = useOwnUnread();
  if (unread === 0) return null;
  return (
    <span
      className={clsx(
        "inline-block min-w-4 rounded-full bg-accent px-1 text-center text-surface text-xs tabular-nums",
        className,
      )}
    >
      {unread > 99 ? "99+" : unread}
      <span className="sr-only"> unread</span>
    </span>
  );
}
