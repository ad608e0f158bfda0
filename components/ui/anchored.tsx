"use client";

import clsx from "clsx";
import { DropdownMenu, Popover } from "radix-ui";
import { type ReactNode, type Ref, useEffect, useImperativeHandle, useRef } from "react";
import type { MenuProps, Opened, PopoverProps } from "./popup";

/** Stands in for a trigger, and hands on the button that is already on the page. */
function Adopt({ ref, anchor }: { ref?: Ref<HTMLElement>; anchor: HTMLElement }): ReactNode {
  useImperativeHandle(ref, () => anchor, [anchor]);
  return null;
}

function placing({ anchor }: Opened): Popover.PopoverContentProps {
  return {
    sideOffset: 6,
    collisionPadding: 12,
    // The button closes it itself, and would otherwise open it again.
    onInteractOutside: (event) => anchor.contains(event.target as Node) && event.preventDefault(),
    onCloseAutoFocus(event) {
      event.preventDefault();
      if (document.activeElement === document.body) anchor.focus({ preventScroll: true });
    },
  };
}

const PANEL = "z-40 max-w-[calc(100vw-1.5rem)] rounded-lg border bg-surface shadow-lg outline-none";

export function AnchoredMenu({
  label,
  align = "end",
  side,
  className,
  children,
  ...opened
}: MenuProps): ReactNode {
  const menu = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!opened.byKeyboard) return;
    const timer = setTimeout(() => {
      if (document.activeElement === menu.current)
        menu.current?.querySelector<HTMLElement>("[role^=menuitem]")?.focus();
    });
    return () => clearTimeout(timer);
  }, [opened.byKeyboard]);
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={opened.onClose}>
      <DropdownMenu.Trigger asChild>
        <Adopt anchor={opened.anchor} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          {...placing(opened)}
          ref={menu}
          aria-label={label}
          aria-labelledby={undefined}
          align={align}
          side={side}
          className={clsx(
            PANEL,
            "max-h-(--radix-dropdown-menu-content-available-height) overflow-y-auto p-1",
            className,
          )}
        >
          {children(DropdownMenu)}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function AnchoredPopover({ label, className, children, ...opened }: PopoverProps): ReactNode {
  return (
    <Popover.Root open onOpenChange={opened.onClose}>
      <Popover.Trigger asChild>
        <Adopt anchor={opened.anchor} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          {...placing(opened)}
          aria-label={label}
          align="end"
          className={clsx(PANEL, className)}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
