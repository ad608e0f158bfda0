"use client";

import clsx from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Badge } from "./badge";

export interface Tab {
  href: string;
  label: string;
  count?: number;
}

/** On a phone the tabs scroll sideways. The page itself must stay where it is. */
function reveal(tab: HTMLElement | null): void {
  tab?.parentElement?.scrollBy({ left: tab.getBoundingClientRect().left - window.innerWidth / 2 });
}

/** Each tab is a page of its own, so it can be linked to. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  const pathname = usePathname();
  const isOpen = (href: string): boolean => href.split("?")[0] === pathname;
  return (
    <nav
      aria-label={label}
      className="mb-4 flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] max-sm:gap-3.5"
    >
      {tabs.map(({ href, label, count }) => (
        <Link
          key={label}
          href={href}
          ref={isOpen(href) ? reveal : undefined}
          aria-current={isOpen(href) ? "page" : undefined}
          className={clsx(
            "flex h-10 shrink-0 items-center gap-1.5 border-b-2 font-medium -outline-offset-2",
            isOpen(href) ? "border-ink" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {label}
          {count ? <Badge tone="accent">{count}</Badge> : null}
        </Link>
      ))}
    </nav>
  );
}
