"use client";

import { Command, Ellipsis } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { UnreadCount } from "@/components/mail/unread-count";
import { Menu, usePopup } from "@/components/ui/popup";
import { useOverlay } from "./overlays";
import { covers, SECTIONS } from "./sections";

const TAB =
  "relative flex flex-col items-center justify-center gap-0.5 font-medium text-muted text-xs -outline-offset-4 aria-[current]:text-accent aria-expanded:text-ink";
const ITEM =
  "flex h-11 cursor-pointer items-center gap-3 rounded-md px-3 font-medium text-base outline-none aria-[current]:text-accent data-highlighted:bg-subtle";

const TABS = SECTIONS.filter((section) => section.onPhone);
const MORE = SECTIONS.filter((section) => !section.onPhone);

/** At the foot of the screen, where a thumb reaches it. */
export function PhoneNav(): ReactNode {
  const pathname = usePathname();
  const show = useOverlay();
  const { trigger, opened } = usePopup("menu");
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
      <button
        type="button"
        {...trigger}
        aria-current={MORE.some((section) => covers(section, pathname)) || undefined}
        className={TAB}
      >
        <Ellipsis aria-hidden className="size-5" />
        More
      </button>
      {opened && (
        <Menu {...opened} label="More" side="top" className="w-60">
          {(Parts) => (
            <>
              {MORE.map((section) => (
                <Parts.Item key={section.href} asChild className={ITEM}>
                  <Link
                    href={section.href}
                    prefetch={false}
                    aria-current={covers(section, pathname) ? "page" : undefined}
                  >
                    <section.icon aria-hidden className="size-4.5" />
                    {section.label}
                  </Link>
                </Parts.Item>
              ))}
              <Parts.Separator className="my-1 border-t" />
              <Parts.Item className={ITEM} onSelect={() => show("palette")}>
                <Command aria-hidden className="size-4.5" />
                Jump to…
              </Parts.Item>
            </>
          )}
        </Menu>
      )}
    </nav>
  );
}
