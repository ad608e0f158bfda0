"use client";

import clsx from "clsx";
import { Ellipsis } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { useMe } from "@/components/data/me";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { WithCode } from "@/components/ui/code";
import type { ActionKind } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";
import { LIMIT_LABELS, limitOf } from "./ability";
import { recommendedFor } from "./advice";
import { KIND_LOOKS } from "./looks";

const KINDS: readonly ActionKind[] = ["refresh", "checkpoint", "compact", "wake"];

/** One that cannot work can still be chosen, and then says how to enable it. */
function Item({ seat, kind, onSelect }: { seat: SeatView; kind: ActionKind; onSelect(): void }): ReactNode {
  const { label, icon: Icon, does } = KIND_LOOKS[kind];
  const limit = limitOf(seat, kind);
  const barred = limit?.works === "never";
  return (
    <DropdownMenu.Item
      textValue={label}
      onSelect={onSelect}
      className="flex cursor-pointer gap-2.5 rounded px-2 py-1.5 outline-none data-highlighted:bg-subtle"
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0 text-muted" />
      <span className="grid min-w-0 flex-1">
        <span className="flex items-center gap-1.5">
          <span className={clsx("mr-auto font-medium", barred && "text-muted")}>{label}</span>{" "}
          {kind === recommendedFor(seat) && !barred && <Badge tone="accent">Recommended</Badge>}{" "}
          {limit && <Badge tone={barred ? "yellow" : "neutral"}>{LIMIT_LABELS[limit.works]}</Badge>}
        </span>
        <span className="text-muted text-xs">{barred ? <WithCode text={limit.reason} /> : does}</span>
      </span>
    </DropdownMenu.Item>
  );
}

interface Props {
  seat: SeatView;
  size?: "sm";
  ask(kind: ActionKind): void;
}

export function ActionMenu({ seat, size, ask }: Props): ReactNode {
  const { mayAct } = useMe();
  const trigger = useRef<HTMLButtonElement>(null);
  const first = recommendedFor(seat);

  function choose(kind: ActionKind): void {
    // The dialog hands focus back to what held it, and the menu will be gone by then.
    trigger.current?.focus();
    ask(kind);
  }

  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild disabled={!mayAct}>
        <Button
          ref={trigger}
          size={size}
          icon={Ellipsis}
          aria-label={`More actions: ${seat.name}`}
          className={size ? "w-7 px-0!" : "w-8 px-0!"}
        />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          collisionPadding={12}
          className="z-40 max-h-(--radix-dropdown-menu-content-available-height) w-88 max-w-[calc(100vw-1.5rem)] overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg outline-none"
        >
          {KINDS.toSorted((a, b) => Number(b === first) - Number(a === first)).map((kind) => (
            <Item key={kind} seat={seat} kind={kind} onSelect={() => choose(kind)} />
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
