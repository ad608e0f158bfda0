import {
  Archive,
  Brain,
  ChartColumn,
  GitPullRequest,
  History,
  type LucideIcon,
  Mail,
  Search,
  Settings,
  Users,
} from "lucide-react";

export interface Section {
  href: string;
  label: string;
  icon: LucideIcon;
  /** Follows G. */
  key: string;
  /** It has a tab of its own on a phone. The others are under More. */
  onPhone?: boolean;
}

/** What the team is doing, and then what it has left behind. */
export const SECTION_GROUPS: readonly (readonly Section[])[] = [
  [
    { href: "/", label: "Team", icon: Users, key: "t", onPhone: true },
    { href: "/work", label: "Work", icon: GitPullRequest, key: "w", onPhone: true },
    { href: "/catch-up", label: "Catch up", icon: History, key: "c", onPhone: true },
    { href: "/trends", label: "Trends", icon: ChartColumn, key: "r" },
  ],
  [
    { href: "/mail", label: "Mail", icon: Mail, key: "m", onPhone: true },
    { href: "/memory", label: "Memory", icon: Brain, key: "e" },
    { href: "/archive", label: "Archive", icon: Archive, key: "a" },
    { href: "/search", label: "Search", icon: Search, key: "f" },
  ],
  [{ href: "/settings", label: "Settings", icon: Settings, key: "s" }],
];

export const SECTIONS: readonly Section[] = SECTION_GROUPS.flat();

export function covers({ href }: Section, pathname: string): boolean {
  if (href === "/") return pathname === "/" || pathname.startsWith("/seats/");
  return pathname === href || pathname.startsWith(`${href}/`);
}
