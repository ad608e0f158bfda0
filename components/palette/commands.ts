import {
  Bell,
  BellOff,
  Keyboard,
  LayoutGrid,
  ListChecks,
  LogOut,
  type LucideIcon,
  Network,
  Rows3,
  Search,
  SquarePen,
  SunMoon,
} from "lucide-react";
import { KIND_LOOKS } from "@/components/actions/looks";
import { withQuery } from "@/components/data/api";
import type { Me } from "@/components/data/me";
import { levelLook } from "@/components/health/looks";
import { describeAgent, PRESENCE_LOOKS, seatPath } from "@/components/seat/looks";
import { SEAT_TABS } from "@/components/seat/tabs";
import { settingsPagesFor } from "@/components/settings/settings-nav";
import { SECTIONS } from "@/components/shell/sections";
import { THEMES, type Theme } from "@/components/shell/theme";
import { repositoryOf } from "@/components/team/facets";
import { BULK_LOOKS } from "@/components/team/several/plan";
import type { StateLook } from "@/components/ui/badge";
import { capitalise } from "@/components/ui/format";
import type { ActionKind } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";

export type Effect =
  | { type: "go"; href: string }
  | { type: "act"; seatId: string; kind: ActionKind | "bench" | "unbench" }
  | { type: "compose"; seatId?: string }
  | { type: "pause"; paused: boolean }
  | { type: "theme"; theme: Theme }
  | { type: "keys" | "sign-out" };

export const GROUPS = ["Seats", "Pages", "Actions", "Seat pages", "Settings", "Search"] as const;

export interface Command {
  group: (typeof GROUPS)[number];
  label: string;
  icon: LucideIcon;
  effect: Effect;
  detail?: string;
  /** Other words that find it. */
  also?: string;
  state?: StateLook;
  keys?: string[];
  /** Too many to list until something is typed. */
  onlyWhenSought?: boolean;
}

const go = (href: string): Effect => ({ type: "go", href });

/** A viewer would find nothing there but a refusal. */
const FOR_READERS = ["/mail", "/memory", "/search"];

function pageCommands(me: Me): Command[] {
  const sections = SECTIONS.filter(({ href }) => me.mayRead || !FOR_READERS.includes(href));
  return [
    ...sections.map(
      ({ href, label, icon, key }): Command => ({
        group: "Pages",
        label,
        icon,
        effect: go(href),
        keys: ["G", key.toUpperCase()],
      }),
    ),
    { group: "Pages", label: "Team as a table", icon: Rows3, effect: go("/"), onlyWhenSought: true },
    {
      group: "Pages",
      label: "Team as cards",
      icon: LayoutGrid,
      effect: go("/?layout=cards"),
      onlyWhenSought: true,
    },
    {
      group: "Pages",
      label: "Work as a graph",
      icon: Network,
      effect: go("/work/graph"),
      onlyWhenSought: true,
    },
    {
      group: "Pages",
      label: "Next work",
      icon: ListChecks,
      effect: go("/work/next"),
      also: "issues",
      onlyWhenSought: true,
    },
    ...settingsPagesFor(me).map(
      ({ href, label, icon }): Command => ({
        group: "Settings",
        label,
        icon,
        effect: go(href),
        also: "settings",
      }),
    ),
    ...THEMES.map(
      (theme): Command => ({
        group: "Settings",
        label: `${capitalise(theme)} theme`,
        icon: SunMoon,
        effect: { type: "theme", theme },
        onlyWhenSought: true,
      }),
    ),
    {
      group: "Settings",
      label: "Keyboard keys",
      icon: Keyboard,
      effect: { type: "keys" },
      also: "shortcuts help",
      keys: ["?"],
    },
    {
      group: "Settings",
      label: "Sign out",
      icon: LogOut,
      effect: { type: "sign-out" },
      also: "log",
      onlyWhenSought: true,
    },
  ];
}

function teamActions(paused: boolean): Command[] {
  return [
    {
      group: "Actions",
      label: "New message",
      icon: SquarePen,
      effect: { type: "compose" },
      also: "mail send write",
    },
    {
      group: "Actions",
      label: paused ? "Resume wakes" : "Pause wakes",
      icon: paused ? Bell : BellOff,
      effect: { type: "pause", paused: !paused },
    },
  ];
}

function seatActions(seat: SeatView): Command[] {
  const kinds = [...(Object.keys(KIND_LOOKS) as ActionKind[]), seat.benched ? "unbench" : "bench"] as const;
  const looks = { ...KIND_LOOKS, ...BULK_LOOKS };
  const shared = { group: "Actions", onlyWhenSought: true } as const;
  return [
    ...kinds.map(
      (kind): Command => ({
        ...shared,
        label: `${looks[kind].label}: ${seat.name}`,
        icon: looks[kind].icon,
        effect: { type: "act", seatId: seat.id, kind },
      }),
    ),
    {
      ...shared,
      label: `Message: ${seat.name}`,
      icon: SquarePen,
      effect: { type: "compose", seatId: seat.id },
      also: "send write",
    },
  ];
}

function seatCommands(seat: SeatView, me: Me): Command[] {
  const { icon, label: presence } = PRESENCE_LOOKS[seat.presence];
  const tabs = SEAT_TABS.filter(({ path, forReaders }) => path && (me.mayRead || !forReaders));
  return [
    {
      group: "Seats",
      label: seat.name,
      icon,
      effect: go(seatPath(seat.name)),
      detail: `${presence} · ${describeAgent({ harness: seat.harness, model: null })}`,
      also: repositoryOf(seat),
      state: levelLook(seat.health.level, seat.health.past),
    },
    ...(me.mayAct ? seatActions(seat) : []),
    ...tabs.map(
      ({ path, label }): Command => ({
        group: "Seat pages",
        label: `${seat.name} › ${label}`,
        icon,
        effect: go(seatPath(seat.name, path)),
        onlyWhenSought: true,
      }),
    ),
  ];
}

/** All that the person's role allows. */
export function commandsFor(me: Me, seats: readonly SeatView[], paused: boolean): Command[] {
  return [
    ...pageCommands(me),
    ...(me.mayAct ? teamActions(paused) : []),
    ...seats.flatMap((seat) => seatCommands(seat, me)),
  ];
}

export function searchesFor(me: Me, q: string): Command[] {
  if (!q) return [];
  const shared = { group: "Search", icon: Search } as const;
  const filter = { ...shared, label: `Filter Team by “${q}”`, effect: go(withQuery("/", { q })) };
  if (!me.mayRead) return [filter];
  return [
    {
      ...shared,
      label: `Search for “${q}”`,
      detail: "Transcripts, memories and mail",
      effect: go(withQuery("/search", { q })),
    },
    filter,
  ];
}
