"use client";

import { Command, Ellipsis } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { UnreadCount } from "@/components/mail/unread-count";
import { useOverlay } from "./overlays";
import { covers, SECTIONS } from "./sections";

const TAB =
  "relative flex flex-col items-center justify-center gap-0.5 font-medium text-muted text-xs -outline-offset-4 aria-[current]:text-accent data-[state=open]:text-ink";
const ITEM =
  "flex h-11 cursor-pointer items-center gap-3 rounded-md px-3 font-medium text-base outline-none aria-[current]:text-accent data-highlighted:bg-subtle";

const TABS = SECTIONS.filter((section) => section.onPhone);
const MORE = SECTIONS.filter((section) => !section.onPhone);

/** At the foot of the screen, where a thumb reaches it. */
export function PhoneNav(): ReactNode {
  const pathname = usePathname();
  const show = useOverlay();
  return (
    <nav
      aria-label="Main"
      className="fixed inset-x-0 bottom-0 z-30 grid h-(--phone-nav) grid-cols-5 border-t bg-surface md:hidden"
    >
      {TABS.map((section) => (
        <Link
          key={section.href}
          href={section.href}
          prefetch={false}
          aria-current={covers(section, pathname) ? "page" : undefined}
          className={TAB}
        >
          <section.icon aria-hidden className="size-5" />
          {section.label}
          {section.href === "/mail" && <UnreadCount className="absolute top-1 left-1/2 ml-1" />}
        </Link>
      ))}
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger
          aria-current={MORE.some((section) => covers(section, pathname)) || undefined}
          className={TAB}
        >
          <Ellipsis aria-hidden className="size-5" />
          More
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content
            side="top"
            align="end"
            sideOffset={8}
            collisionPadding={8}
            className="z-50 max-h-(--radix-dropdown-menu-content-available-height) w-60 overflow-y-auto rounded-xl border bg-surface p-1 shadow-2xl outline-none"
          >
            {MORE.map((section) => (
              <DropdownMenu.Item key={section.href} asChild className={ITEM}>
                <Link
                  href={section.href}
                  prefetch={false}
                  aria-current={covers(section, pathname) ? "page" : undefined}
                >
                  <section.icon aria-hidden className="size-4.5" />
                  {section.label}
                </Link>
              </DropdownMenu.Item>
            ))}
            <DropdownMenu.Separator className="my-1 border-t" />
            <DropdownMenu.Item className={ITEM} onSelect={() => show("palette")}>
              <Command aria-hidden className="size-4.5" />
              Jump to…
            </DropdownMenu.Item>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </nav>
  );
}
