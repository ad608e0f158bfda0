"use client";

import clsx from "clsx";
import { CircleDashed, Command, Radio, WifiOff } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { AlertNotifier } from "@/components/alerts/notifier";
import { type Connection, ConnectionContext } from "@/components/data/connection";
import { useLiveConnection } from "@/components/data/use-live-connection";
import { useModifier } from "@/components/keys/use-modifier";
import { useShellKeys } from "@/components/keys/use-shell-keys";
import { type StateLook, StateText } from "@/components/ui/badge";
import { Kbd } from "@/components/ui/kbd";
import { LogoMark } from "@/components/ui/logo";
import { Ago } from "@/components/ui/time";
import { Toast } from "@/components/ui/toast";
import { AccountMenu } from "./account-menu";
import { Overlays, useOverlay } from "./overlays";
import { PhoneNav } from "./phone-nav";
import { TopNav } from "./top-nav";

const CONNECTION: Record<Connection["state"], StateLook> = {
  connecting: { label: "Connecting", tone: "neutral", icon: CircleDashed },
  live: { label: "Live", tone: "green", icon: Radio },
  lost: { label: "Not live", tone: "red", icon: WifiOff },
};

const WIDTH = "mx-auto w-full max-w-[1600px] px-4 lg:px-6";

function PaletteButton(): ReactNode {
  const show = useOverlay();
  const modifier = useModifier();
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      aria-keyshortcuts="Control+K Meta+K"
      onClick={() => show("palette")}
      className="flex h-7 shrink-0 items-center gap-2 rounded-md border bg-canvas px-1.5 text-muted transition-colors hover:border-line-strong hover:text-ink xl:w-52 xl:pr-0.75 xl:pl-2.5"
    >
      <Command aria-hidden className="size-3.5 xl:hidden" />
      <span className="mr-auto max-xl:sr-only">Jump to…</span>
      <span aria-hidden className="flex max-xl:hidden">
        <Kbd>{modifier} K</Kbd>
      </span>
    </button>
  );
}

function Header({ connection }: { connection: Connection }): ReactNode {
  useShellKeys();
  return (
    <header className="sticky top-0 z-30 border-b bg-surface">
      <a
        href="#content"
        className="absolute top-1.5 left-2 z-10 rounded-md border bg-surface px-3 py-1 font-medium not-focus:-translate-y-16"
      >
        Skip to content
      </a>
      <div className={clsx(WIDTH, "flex h-11 items-center gap-3 md:max-lg:gap-2")}>
        <Link
          href="/"
          prefetch={false}
          className="flex items-center gap-2 font-semibold text-base tracking-tight lg:mr-2"
        >
          <LogoMark />
          <span className="md:max-lg:sr-only">Watchbill</span>
        </Link>
        <TopNav />
        {/* A tablet has room for the icon alone. A lost connection is also spelled out below. */}
        <p className="ml-auto flex shrink-0 text-muted text-xs md:max-lg:[&_.truncate]:sr-only">
          <StateText look={CONNECTION[connection.state]} />
        </p>
        <PaletteButton />
        <AccountMenu />
      </div>
    </header>
  );
}

export function AppShell({ children }: { children: ReactNode }): ReactNode {
  const connection = useLiveConnection();
  return (
    <ConnectionContext value={connection}>
      <Overlays>
        <Header connection={connection} />
        <main id="content" className={clsx(WIDTH, "mb-(--phone-nav) pt-4 pb-6")}>
          {children}
        </main>
        <PhoneNav />
        <AlertNotifier />
        {connection.state === "lost" && (
          <Toast alert>
            <span>
              <strong className="font-semibold">Connection lost.</strong> The server was last heard{" "}
              <Ago at={connection.since} />. Check that Watchbill is running, and it catches up by itself.
            </span>
          </Toast>
        )}
      </Overlays>
    </ConnectionContext>
  );
}
