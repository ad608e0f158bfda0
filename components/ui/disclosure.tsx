"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface DisclosureProps {
  summary: ReactNode;
  startOpen?: boolean;
  summaryClassName?: string;
  children: ReactNode;
}

/** Its content is drawn only while it is open, which keeps long lists light. */
export function Disclosure({
  summary,
  startOpen = false,
  summaryClassName,
  children,
}: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(startOpen);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)} className="min-w-0">
      <summary
        className={clsx(
          "flex min-h-6 list-none items-center gap-2 -outline-offset-2 [&::-webkit-details-marker]:hidden",
          summaryClassName,
        )}
      >
        <ChevronRight
          aria-hidden
          className={clsx("size-3.5 shrink-0 text-muted transition-transform", open && "rotate-90")}
        />
        {summary}
      </summary>
      {open && children}
    </details>
  );
}
