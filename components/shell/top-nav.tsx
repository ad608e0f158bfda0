"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { Fragment, type ReactNode } from "react";
import { UnreadCount } from "@/components/mail/unread-count";
import { covers, SECTION_GROUPS } from "./sections";

export function TopNav(): ReactNode {
  const pathname = usePathname();
  return (
    <nav aria-label="Main" className="flex items-center max-md:hidden lg:gap-0.5">
      {SECTION_GROUPS.map((group, index) => (
        <Fragment key={group[0]?.href}>
          {index > 0 && <span aria-hidden className="mx-0.5 h-4 border-l lg:mx-2" />}
          {group.map((section) => (
            <Link
              key={section.href}
              href={section.href}
              prefetch={false}
              aria-current={covers(section, pathname) ? "page" : undefined}
              className="whitespace-nowrap rounded-md px-1.5 py-1 font-medium text-muted transition-colors hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink lg:px-2.5"
            >
              {section.label}
              {section.href === "/mail" && <UnreadCount className="ml-1.5" />}
            </Link>
          ))}
        </Fragment>
      ))}
    </nav>
  );
}
