"use client";

import {
  Armchair,
  Bell,
  CircleUser,
  Cpu,
  FolderOpen,
  Gauge,
  GitPullRequest,
  KeyRound,
  Laptop,
  ScrollText,
  ShieldCheck,
  Siren,
  SlidersHorizontal,
  Users,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { type Me, useMe } from "@/components/data/me";

const WAKES = { href: "/settings/wakes", label: "Wakes", icon: Bell };
const ALERTS = { href: "/settings/alerts", label: "Alerts", icon: Siren };
const MACHINES = { href: "/settings/machines", label: "Machines", icon: Laptop };
const FOR_ADMINS = [
  { href: "/settings/seats", label: "Seats", icon: Armchair },
  { href: "/settings/sources", label: "Sources", icon: FolderOpen },
  MACHINES,
  { href: "/settings/github", label: "GitHub", icon: GitPullRequest },
  { href: "/settings/thresholds", label: "Thresholds", icon: SlidersHorizontal },
  { href: "/settings/models", label: "Models", icon: Cpu },
  ALERTS,
  WAKES,
  { href: "/settings/privacy", label: "Privacy", icon: ShieldCheck },
  { href: "/settings/people", label: "People", icon: Users },
  { href: "/settings/tokens", label: "Tokens", icon: KeyRound },
  { href: "/settings/operations", label: "Operations", icon: Gauge },
  { href: "/settings/audit", label: "Audit log", icon: ScrollText },
];
const FOR_EVERYONE = [{ href: "/settings/account", label: "Account", icon: CircleUser }];

export function settingsPagesFor({ isAdmin }: Me): typeof FOR_ADMINS {
  return isAdmin ? [...FOR_ADMINS, ...FOR_EVERYONE] : [ALERTS, WAKES, MACHINES, ...FOR_EVERYONE];
}

export function SettingsNav(): ReactNode {
  const pathname = usePathname();
  const pages = settingsPagesFor(useMe());
  return (
    <nav aria-label="Settings" className="flex flex-wrap gap-0.5 md:sticky md:top-16 md:flex-col">
      {pages.map(({ href, label, icon: Icon }) => (
        <Link
          key={href}
          href={href}
          aria-current={href === pathname ? "page" : undefined}
          className="flex h-8 items-center gap-2.5 rounded-md border border-transparent px-2.5 font-medium text-muted hover:text-ink aria-[current]:border-line aria-[current]:bg-surface aria-[current]:text-ink"
        >
          <Icon aria-hidden className="size-4 max-md:hidden" />
          {label}
        </Link>
      ))}
    </nav>
  );
}
