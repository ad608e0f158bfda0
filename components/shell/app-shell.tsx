"use client";

import clsx from "clsx";
import { CircleDashed, Radio, WifiOff } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { type Connection, useLiveConnection } from "@/components/data/use-live-connection";
import { UnreadCount } from "@/components/mail/unread-count";
import { type StateLook, StateText } from "@/components/ui/badge";
import { formatClock } from "@/components/ui/format";
import { LogoMark } from "@/components/ui/logo";
import { AccountMenu } from "./account-menu";

const SECTIONS = [
  { href: "/", label: "Team", covers: /^\/(seats\/.*)?$/ },
  { href: "/mail", label: "Mail", covers: /^\/mail/ },
  { href: "/archive", label: "Archive", covers: /^\/archive/ },
  { href: "/search", label: "Search", covers: /^\/search/ },
  { href: "/settings", label: "Settings", covers: /^\/settings/ },
];

const CONNECTION: Record<Connection["state"], StateLook> = {
  connecting: { label: "Connecting", tone: "neutral", icon: CircleDashed },
  live: { label: "Live", tone: "green", icon: Radio },
  lost: { label: "Not live", tone: "red", icon: WifiOff },
};

const WIDTH = "mx-auto w-full max-w-[1600px] px-4 lg:px-6";

export function AppShell({ children }: { children: ReactNode }): ReactNode {
  const pathname = usePathname();
  const connection = useLiveConnection();
  return (
    <>
      <header className="sticky top-0 z-30 border-b bg-surface">
        <div className={clsx(WIDTH, "flex h-11 items-center gap-2 sm:gap-5")}>
          <Link href="/" className="flex items-center gap-2 font-semibold text-base tracking-tight">
            <LogoMark />
            <span className="max-sm:sr-only">Watchbill</span>
          </Link>
          <nav aria-label="Main" className="flex sm:gap-1">
            {SECTIONS.map(({ href, label, covers }) => (
              <Link
                key={href}
                href={href}
                aria-current={covers.test(pathname) ? "page" : undefined}
                className="relative whitespace-nowrap rounded-md px-1.5 py-1 sm:px-2.5 font-medium text-muted hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink"
              >
                {label}
                {href === "/mail" && <UnreadCount />}
              </Link>
            ))}
          </nav>
          {/* A phone has room for the icon alone. A lost connection is also spelled out below. */}
          <p className="ml-auto flex shrink-0 text-muted text-xs max-sm:[&_.truncate]:sr-only">
            <StateText look={CONNECTION[connection.state]} />
          </p>
          <AccountMenu />
        </div>
        {connection.state === "lost" && (
          <p role="alert" className="border-t bg-red-soft px-4 py-1.5 text-center">
            <strong className="font-semibold">Connection lost.</strong> This page shows the state at{" "}
            {formatClock(connection.since)}, and will catch up when the server answers again.
          </p>
        )}
      </header>
      <main className={clsx(WIDTH, "pt-4 pb-6")}>{children}</main>
    </>
  );
}
