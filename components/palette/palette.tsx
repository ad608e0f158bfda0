"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { useMe } from "@/components/data/me";
import { mailHref } from "@/components/mail/place";
import { leave } from "@/components/shell/leave";
import { useOverlay } from "@/components/shell/overlays";
import { applyTheme } from "@/components/shell/theme";
import { useRoster } from "@/components/team/use-roster";
import { lazyDialog } from "@/components/ui/lazy";
import { usePause } from "@/components/wake/pause";
import { useTeamWake } from "@/components/wake/use-wake";
import type { SeatView } from "@/lib/seats/views";
import { CommandList } from "./command-list";
import { commandsFor, type Effect } from "./commands";

const ActionDialog = lazyDialog(
  async () => (await import("@/components/actions/action-dialog")).ActionDialog,
);
const BulkDialog = lazyDialog(async () => (await import("@/components/team/several/bulk-dialog")).BulkDialog);
const ComposeDialog = lazyDialog(async () => (await import("@/components/mail/compose")).ComposeDialog);

type Asked = Extract<Effect, { type: "act" | "compose" }>;

/** The very dialog that the page's own button opens, with its confirmation. */
function AskedDialog({
  asked,
  seats,
  onClose,
}: {
  asked: Asked;
  seats: SeatView[];
  onClose(): void;
}): ReactNode {
  const router = useRouter();
  if (asked.type === "compose") {
    const sent = (thread: string): void => {
      onClose();
      router.push(mailHref({ thread }));
    };
    const byName = seats.toSorted((a, b) => a.name.localeCompare(b.name));
    return <ComposeDialog seats={byName} to={asked.seatId} onClose={onClose} onSent={sent} />;
  }
  const { kind, seatId } = asked;
  const seat = seats.find(({ id }) => id === seatId);
  if (!seat) return null;
  if (kind === "bench" || kind === "unbench")
    return <BulkDialog seats={[seat]} kind={kind} onClose={onClose} />;
  return <ActionDialog seat={seat} kind={kind} onClose={onClose} />;
}

/** `typed` is what the person has typed while its code was on the way. */
export function Palette({ typed: early, onClose }: { typed: string; onClose(): void }): ReactNode {
  const me = useMe();
  const router = useRouter();
  const show = useOverlay();
  const roster = useRoster();
  const paused = Boolean(useTeamWake().data?.paused);
  const pause = usePause();
  const [typed, setTyped] = useState(early);
  const [asked, setAsked] = useState<Asked | null>(null);
  // The seats are read once, so that no line moves between being read and being chosen.
  const [seats, setSeats] = useState(roster.data);
  useEffect(() => setSeats((first) => first ?? roster.data), [roster.data]);

  function run(effect: Effect): void {
    if (effect.type === "act" || effect.type === "compose") setAsked(effect);
    else if (effect.type === "keys") show("keys");
    else if (effect.type === "pause") pause.mutate(effect.paused, { onSuccess: onClose });
    else {
      onClose();
      if (effect.type === "go") router.push(effect.href);
      if (effect.type === "theme") applyTheme(effect.theme);
      if (effect.type === "sign-out") void leave();
    }
  }

  if (asked) return <AskedDialog asked={asked} seats={roster.data ?? []} onClose={onClose} />;
  const noSeats = roster.error ? `The seats are missing. ${roster.error.message}` : "Fetching the seats…";
  return (
    <CommandList
      commands={commandsFor(me, seats ?? [], paused)}
      typed={typed}
      onType={setTyped}
      note={pause.error?.message ?? (seats ? null : noSeats)}
      onRun={run}
      onClose={onClose}
    />
  );
}
