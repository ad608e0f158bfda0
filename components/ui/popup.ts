"use client";

import type { DropdownMenu } from "radix-ui";
import { type ComponentProps, type ReactNode, useState } from "react";
import { lazyDialog } from "./lazy";

export interface Opened {
  /** The button that opened it. */
  anchor: HTMLElement;
  byKeyboard: boolean;
  onClose(): void;
}

export type MenuParts = typeof DropdownMenu;

export interface MenuProps extends Opened {
  label: string;
  align?: "start" | "end";
  side?: "top";
  className: string;
  children(parts: MenuParts): ReactNode;
}

export interface PopoverProps extends Opened {
  label: string;
  className: string;
  children: ReactNode;
}

/** The classes of a menu's item of one line. */
export const MENU_ITEM =
  "flex h-8 cursor-pointer items-center gap-2 rounded px-2 outline-none data-highlighted:bg-subtle max-md:h-10";

export const Menu = lazyDialog<MenuProps>(async () => (await import("./anchored")).AnchoredMenu);
export const Popover = lazyDialog<PopoverProps>(async () => (await import("./anchored")).AnchoredPopover);

/**
 * For a button that opens a `Menu` or a `Popover`. Until then it is only a button: a roster has hundreds of them,
 * and their library is a sixth of the JavaScript that the Team page may load.
 */
export function usePopup(kind: "menu" | "dialog"): {
  trigger: ComponentProps<"button">;
  opened: Opened | null;
} {
  const [opened, setOpened] = useState<Opened | null>(null);
  const onClose = (): void => setOpened(null);
  return {
    opened,
    trigger: {
      "aria-haspopup": kind,
      "aria-expanded": opened !== null,
      onClick: ({ currentTarget: anchor, detail }) =>
        setOpened(opened ? null : { anchor, byKeyboard: detail === 0, onClose }),
      onKeyDown(event) {
        if (kind !== "menu" || event.key !== "ArrowDown") return;
        event.preventDefault();
        setOpened({ anchor: event.currentTarget, byKeyboard: true, onClose });
      },
    },
  };
}
