"use client";

import clsx from "clsx";
import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { WithCode } from "@/components/ui/code";
import { Menu, type MenuParts, usePopup } from "@/components/ui/popup";
import type { ActionKind } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";
import { LIMIT_LABELS, limitOf } from "./ability";
import { recommendedFor } from "./advice";
import { KIND_LOOKS } from "./looks";

const KINDS: readonly ActionKind[] = ["refresh", "checkpoint", "compact", "wake"];

interface ItemProps {
  Parts: MenuParts;
  seat: SeatView;
  kind: ActionKind;
  onSelect(): void;
}

/** One that cannot work can still be chosen, and then says how to enable it. */
function Item({ Parts, seat, kind, onSelect }: ItemProps): ReactNode {
  const { label, icon: Icon, does } = KIND_LOOKS[kind];
  const limit = limitOf(seat, kind);
  const barred = limit?.works === "never";
  return (
    <Parts.Item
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
    </Parts.Item>
  );
}

interface Props {
  seat: SeatView;
  size?: "sm";
  ask(kind: ActionKind): void;
}

export function ActionMenu({ seat, size, ask }: Props): ReactNode {
  const { mayAct } = useMe();
  const { trigger, opened } = usePopup("menu");
  const first = recommendedFor(seat);

  function choose(kind: ActionKind): void {
    // The dialog hands focus back to what held it, and the menu will be gone by then.
    opened?.anchor.focus();
    ask(kind);
  }

  return (
    <>
      <Button
        {...trigger}
        disabled={!mayAct}
        size={size}
        icon={Ellipsis}
        aria-label={`More actions: ${seat.name}`}
        className={size ? "w-7 px-0!" : "w-8 px-0!"}
      />

      {opened && (
        <Menu {...opened} label={`More actions: ${seat.name}`} className="w-88">
          {(Parts) =>
            KINDS.toSorted((a, b) => Number(b === first) - Number(a === first)).map((kind) => (
              <Item key={kind} Parts={Parts} seat={seat} kind={kind} onSelect={() => choose(kind)} />
            ))
          }
        </Menu>
      )}
    </>
  );
}
